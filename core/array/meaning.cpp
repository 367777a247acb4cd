#include "core/array/meaning.h"

#include <algorithm>
#include <cmath>

namespace rangelens {

Point PixelMap::operator()(Point point) const {
    return {xx * point.x + xy * point.y + x0, yx * point.x + yy * point.y + y0};
}

PixelMap PixelMap::after(const PixelMap& first) const {
    const Point origin = (*this)({first.x0, first.y0});
    return {xx * first.xx + xy * first.yx, xx * first.xy + xy * first.yy, origin.x,
            yx * first.xx + yy * first.yx, yx * first.xy + yy * first.yy, origin.y};
}

PixelMap PixelMap::inverted() const {
    const double determinant = xx * yy - xy * yx;
    const PixelMap linear{yy / determinant, -xy / determinant, 0, -yx / determinant, xx / determinant, 0};
    return linear.after({1, 0, -x0, 0, 1, -y0});
}

std::optional<int> Meaning::axis(char letter) const {
    const std::size_t found = axes.find(letter);
    return found == std::string::npos ? std::nullopt : std::optional(static_cast<int>(found));
}

std::optional<Interval> Meaning::nominalRange(std::size_t channel) const {
    if (!white || channel >= channels.size())
        return std::nullopt;
    const Interval range{channels[channel].offset, channels[channel].gain * *white + channels[channel].offset};
    return std::isfinite(range.low) && std::isfinite(range.high) ? std::optional(range) : std::nullopt;
}

Scale Meaning::scale() const {
    if (role == Role::Mask)
        return Scale::Labels;
    const std::optional<Interval> range = nominalRange(0);
    return range ? scaleOf(*range, Fit::Close) : Scale::Unknown;
}

void Meaning::rescale(double gain, double offset) {
    for (Channel& channel : channels)
        channel.rescale(gain, offset);
}

void Meaning::restart(std::optional<double> newWhite) {
    white = newWhite;
    for (Channel& channel : channels)
        channel = {channel.name};
}

void Meaning::remap(int axisIndex, double origin, double step) {
    if (toSource && axes[axisIndex] == 'W')
        toSource = toSource->after({step, 0, origin, 0, 1, 0});
    else if (toSource && axes[axisIndex] == 'H')
        toSource = toSource->after({1, 0, 0, 0, step, origin});
}

std::string guessAxes(const Shape& shape, bool channelsFirst) {
    if (shape.size() < 3)
        return std::string("HW").substr(2 - shape.size());
    constexpr Index usualChannels = 4;
    const Index first = shape[shape.size() - 3];
    const Index last = shape.back();
    if (first != last && std::max(first, last) > usualChannels)
        channelsFirst = first < last;
    return std::string(shape.size() - 3, 'N') + (channelsFirst ? "CHW" : "HWC");
}

std::vector<Channel> defaultChannels(Index count) {
    std::vector<Channel> channels;
    for (Index i = 0; i < count; ++i) {
        if (count == 1)
            channels.push_back({"L"});
        else
            channels.push_back({count == 3 || count == 4 ? std::string(1, "RGBA"[i]) : std::to_string(i)});
    }
    return channels;
}

} // namespace rangelens
