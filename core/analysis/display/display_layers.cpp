#include "core/analysis/display/display_layers.h"

#include "core/analysis/axes.h"
#include "core/analysis/number_text.h"
#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/array/parallel.h"
#include "core/array/pointwise.h"
#include "core/ops/torchvision/to_pil_image.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace rangelens {
namespace {

constexpr Rgba highlightColour{255, 214, 0, 255};

Rgba mixed(Rgba under, Rgba over, int percent) {
    for (std::size_t i = 0; i < under.size(); ++i)
        under[i] = static_cast<std::uint8_t>((under[i] * (100 - percent) + over[i] * percent) / 100);
    return under;
}

/// Along one axis: the part of another picture to render, and the place in it of each pixel of this one.
struct Resampling {
    Resampling(Range wanted, double scale, double offset, Index length) {
        for (Index i = 0; i < wanted.count; ++i) {
            const double centre = static_cast<double>(wanted.start + i * wanted.step) + 0.5;
            places.push_back(std::clamp<Index>(static_cast<Index>(centre * scale + offset), 0, length - 1));
        }
        const auto [first, last] = std::minmax(places.front(), places.back());
        const Index step = std::max<Index>(1, (last - first) / std::max<Index>(1, wanted.count - 1));
        rendered = {first, (last - first) / step + 1, step};
        for (Index& place : places)
            place = (place - rendered.start) / step;
    }

    Range rendered;
    std::vector<Index> places;
};

std::vector<Rgba> renderThrough(const Display& other, const PixelMap& map, Range rows, Range columns) {
    const Resampling down(rows, map.yy, map.y0, other.height());
    const Resampling across(columns, map.xx, map.x0, other.width());
    std::vector<Rgba> source(down.rendered.count * across.rendered.count);
    other.render(down.rendered, across.rendered, source.data());
    std::vector<Rgba> pixels;
    pixels.reserve(rows.count * columns.count);
    for (const Index row : down.places)
        for (const Index column : across.places)
            pixels.push_back(source[row * across.rendered.count + column]);
    return pixels;
}

bool isOnOutline(const std::vector<Rgba>& labels, Index at, Index width) {
    const auto differs = [&](Index other) { return labels[other] != labels[at]; };
    return (at % width > 0 && differs(at - 1)) || (at % width + 1 < width && differs(at + 1)) ||
           (at >= width && differs(at - width)) || (at + width < std::ssize(labels) && differs(at + width));
}

void drawLabels(const std::vector<Rgba>& labels, Index width, OverlayStyle style, Rgba* image) {
    for (Index at = 0; at < std::ssize(labels); ++at) {
        if (labels[at][3] == 0)
            continue;
        if (labels[at] == inventedColour || (style == OverlayStyle::Outline && isOnOutline(labels, at, width)))
            image[at] = labels[at];
        else if (style == OverlayStyle::Fill)
            image[at] = mixed(image[at], labels[at], 50);
    }
}

Value sliceAlong(Value value, const std::vector<ExtraAxis>& axes, const std::vector<Index>& positions) {
    for (std::size_t i = 0; i < std::min(axes.size(), positions.size()); ++i)
        value = value.sliced(axes[i].axis, {std::min(positions[i], axes[i].length - 1), 1});
    return value;
}

/// Tints the pixels in which any channel of `plane` lies in `range`, and dims the others.
Display::Painter highlighter(const Array& plane, Interval range) {
    return [=](Range rows, Range columns, Rgba* pixels) {
        const Array visible = plane.sliced(0, rows).sliced(1, columns);
        const auto hitsOf = [&](Index channel) {
            const auto isInside = [range](double value) { return value >= range.low && value <= range.high; };
            return mapEach<double>(visible.selected(2, channel), isInside).contiguous();
        };
        Array hits = hitsOf(0);
        for (Index channel = 1; channel < std::min(plane.dim(2), mostShownChannels); ++channel)
            hits = combine(Binary::Or, hits, hitsOf(channel), DType::Bool).contiguous();
        parallelFor(hits.size(), 32768, [pixels, isHit = hits.data<bool>()](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) {
                const auto grey = static_cast<std::uint8_t>((pixels[i][0] + pixels[i][1] + pixels[i][2]) / 7);
                pixels[i] = isHit[i] ? mixed(pixels[i], highlightColour, 70) : Rgba{grey, grey, grey, 255};
            }
        });
    };
}

/// Runs the operation itself, on the visible pixels only.
Display toPilDisplay(Value value, Look look) {
    while (value.ndim() > 3 && value.array.dim(0) == 1)
        value = value.selected(0, 0);
    Value array = channelsLastArray(value);
    if (array.meaning.axes != "HWC")
        array.assumeAxes("HWC");
    look = {Mapping::DtypeRange, look.channel};
    const auto imageOf = [array](Range rows, Range columns) {
        return pilFromChannelsLast(array.sliced(0, rows).sliced(1, columns), None{});
    };
    const auto paint = [=](Range rows, Range columns, Rgba* pixels) {
        Display(imageOf(rows, columns), {}, look).render({0, rows.count}, {0, columns.count}, pixels);
    };
    const std::string name = fmt::format("ToPILImage would: mode {}", nameOf(imageOf({0, 1}, {0, 1}).mode));
    return {array, paint, isFloat(value.dtype()) ? name + ", wrapping outside 0..1" : name};
}

} // namespace

Display displayWith(const Look& look, const Value& value, const Statistics& statistics) {
    if (look.mapping == Mapping::Imshow && value.kind != Kind::Pil && !look.channel && planeOf(value).dim(2) == 2)
        throw PythonError("TypeError", "plt.imshow takes 1, 3 or 4 channels, not 2");
    if (look.mapping != Mapping::ToPil)
        return {value, statistics, look};
    if (value.kind == Kind::Pil || value.array.size() == 0)
        return {value, statistics, Look{Mapping::Nominal, look.channel}};
    return toPilDisplay(value, look);
}

Value sliceNear(const Value& value, const std::vector<Index>& positions) {
    return sliceAlong(value, extraAxesOf(value), positions);
}

Display labelDisplay(const Value& mask, const std::shared_ptr<const LabelTable>& table,
                     const std::vector<Index>& positions, std::optional<double> isolated) {
    const std::vector<ExtraAxis> extra = extraAxesOf(table->map.ids);
    std::string name = isolated ? "one label alone" : "label colours";
    if (!isolated && table->inventedPixels() > 0)
        name += ", invented values in magenta";
    const auto colourOf = [table, isolated](double id) {
        return std::bit_cast<std::uint32_t>(isolated && id != *isolated ? Rgba{} : table->colourOf(id));
    };
    const Array ids = planeOf(sliceAlong(table->map.ids, extra, positions));
    const auto paint = [=](Range rows, Range columns, Rgba* pixels) {
        const Array visible = ids.sliced(0, rows).sliced(1, columns).selected(2, 0);
        const Array colours = mapLabels(visible, colourOf).contiguous();
        std::memcpy(pixels, colours.data<std::byte>(), colours.size() * sizeof(Rgba));
    };
    return {sliceAlong(mask, extra, positions), paint, name};
}

Display overlaid(Display shown, Role role, const Display& partner, const PixelMap& toPartner, OverlayStyle style) {
    if (partner.width() == 0)
        return shown;
    const auto paint = [=](Range rows, Range columns, Rgba* pixels) {
        std::vector<Rgba> other = renderThrough(partner, toPartner, rows, columns);
        if (role == Role::Mask)
            std::swap_ranges(other.begin(), other.end(), pixels);
        drawLabels(other, columns.count, style, pixels);
    };
    const auto probe = [=](Index row, Index column) {
        const Point place = toPartner({static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5});
        std::vector<Reading> readings = partner.probe(static_cast<Index>(place.y), static_cast<Index>(place.x));
        const std::string owner = role == Role::Mask ? "image" : "mask";
        for (Reading& reading : readings)
            reading.channel = readings.size() == 1 ? owner : owner + ' ' + reading.channel;
        return readings;
    };
    shown.addLayer({paint, probe}, role == Role::Mask ? "over the image" : "under the mask");
    return shown;
}

Display highlighted(Display shown, const Value& affected) {
    shown.addLayer({highlighter(planeOf(affected), {1, 1}), {}}, "affected pixels in yellow");
    return shown;
}

Display highlighted(Display shown, Interval range, int channel) {
    const bool isOne = channel >= 0 && channel < shown.plane().dim(2);
    const Array plane = isOne ? shown.plane().sliced(2, {channel, 1}) : shown.plane();
    const std::string owner = isOne ? shown.channels()[channel] + ' ' : "";
    shown.addLayer({highlighter(plane, range), {}}, owner + formatRange(range) + " in yellow");
    return shown;
}

} // namespace rangelens
