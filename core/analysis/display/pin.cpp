#include "core/analysis/display/pin.h"

#include "core/analysis/comparison.h"
#include "core/analysis/display/display_layers.h"
#include "core/analysis/number_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rangelens {
namespace {

/// The share by which a few roundings move a value, in half and in single precision.
constexpr double halfRounding = 1e-2;
constexpr double singleRounding = 1e-5;
/// A result this near a whole number is shown as exact.
constexpr double wholeSlack = 1e-3;
/// What is left of an offset that cancels in double.
constexpr double cancelledOffset = 1e-9;

struct PinnedValue {
    double number = 0;
    Channel channel;
};

/// From (column, row) in the picture.
std::optional<PixelMap> pictureToSource(const Value& value) {
    const Meaning& meaning = value.meaning;
    if (!meaning.toSource || !meaning.axis('H') || !meaning.axis('W'))
        return {};
    return meaning.axis('W') < meaning.axis('H') ? meaning.toSource->after({0, 1, 0, 1, 0, 0}) : *meaning.toSource;
}

/// The first channel stands in for one that the value does not have.
PinnedValue pinnedValueOf(const Value& value, Pixel pixel, const std::string& name) {
    const Array plane = planeOf(value);
    const std::vector<Channel>& channels = value.meaning.channels;
    if (std::ssize(channels) != plane.dim(2))
        return {plane.at(std::array{pixel.row, pixel.column, Index{0}}), {.gain = NAN}};
    const auto found = std::ranges::find_if(channels, [&](auto& each) { return each.name == name; });
    const Index channel = found == channels.end() ? 0 : found - channels.begin();
    return {plane.at(std::array{pixel.row, pixel.column, channel}), channels[channel]};
}

/// "0.784", "1.307".
std::string briefNumber(double number) {
    return formatNumber(number, std::abs(number) < 1 ? 3 : 4);
}

/// `from * gain + offset`, written as the step would.
std::string formulaOf(const Stage& stage, double from, double gain, double offset) {
    std::string text = briefNumber(from);
    if (stage.effect.change == Change::Standardise)
        return fmt::format("({}{}) / {}", text, formatTerm(offset / gain, 6), formatNumber(1 / gain, 6));
    const std::string factor = formatNumber(gain, 6);
    const std::string divisor = formatNumber(1 / gain, 6);
    if (factor != "1")
        text +=
            stage.effect.change == Change::Divide || divisor.size() < factor.size() ? " / " + divisor : " * " + factor;
    return std::abs(offset) > cancelledOffset ? text + formatTerm(offset, 6) : text;
}

/// Empty unless the step's affine map explains the value that it really gave.
std::string arithmeticOf(const Stage& stage, const PinnedValue& from, const PinnedValue& to) {
    const auto [name, gain, offset] = affineBetween(from.channel, to.channel);
    const double exact = from.number * gain + offset;
    const DType dtype = stage.value.dtype();
    const std::string formula = formulaOf(stage, from.number, gain, offset);
    const std::string result = briefNumber(to.number);
    const bool isPlain = formula == briefNumber(from.number);
    const double tolerance = isHalfPrecision(dtype) ? halfRounding : singleRounding;
    if (isFloat(dtype) ? std::abs(exact - to.number) <= tolerance * (std::abs(exact) + std::abs(offset))
                       : std::abs(exact - to.number) < wholeSlack)
        return isPlain ? std::string() : formula + " = " + result;
    if (!isInteger(dtype))
        return {};
    const std::string sum =
        isPlain ? formula
                : formula + " = " + (std::abs(exact - to.number) <= 1 ? formatNumber(exact, 7) : briefNumber(exact));
    if (std::abs(exact - to.number) <= 1)
        return sum + ", stored as " + result;
    const bool wraps = std::abs(std::remainder(exact - to.number, highestOf(dtype) - lowestOf(dtype) + 1)) <= 1;
    return wraps ? sum + ", wraps to " + result : std::string();
}

std::string accountOf(const Stage& stage, const PinnedValue& from, const PinnedValue& to) {
    const Motion motion = stage.effect.motion;
    const std::string result = briefNumber(to.number);
    if (motion == Motion::Pointwise)
        if (std::string arithmetic = arithmeticOf(stage, from, to); !arithmetic.empty())
            return arithmetic;
    if (from.number == to.number)
        return result + ", unchanged";
    const std::string change = briefNumber(from.number) + " → " + result;
    if (motion == Motion::Resamples)
        return change + ", resampled";
    return from.channel.name == to.channel.name ? change : change + ", now " + to.channel.name;
}

/// The lineage of the last stage that is made from `stage`.
std::vector<int> chainThrough(const Trace& trace, int stage) {
    if (stage < 0 || stage >= std::ssize(trace.stages))
        return {};
    std::vector<bool> descends(trace.stages.size());
    descends[stage] = true;
    int last = stage;
    for (int later = stage + 1; later < std::ssize(trace.stages); ++later) {
        const std::vector<int>& inputs = trace.stages[later].inputs;
        descends[later] = !inputs.empty() && descends[inputs.front()];
        last = descends[later] ? later : last;
    }
    return trace.lineage(last);
}

} // namespace

std::optional<Point> pinAt(const Value& value, Pixel pixel) {
    const std::optional<PixelMap> map = pictureToSource(value);
    if (!map)
        return {};
    return (*map)({static_cast<double>(pixel.column) + 0.5, static_cast<double>(pixel.row) + 0.5});
}

std::optional<Pixel> pixelOf(const Value& value, Point pin) {
    const std::optional<PixelMap> map = pictureToSource(value);
    if (!map)
        return {};
    const Point place = map->inverted()(pin);
    const Array plane = planeOf(value);
    const auto isWithin = [&](double at, int axis) { return at >= 0 && at < static_cast<double>(plane.dim(axis)); };
    if (!isWithin(place.y, 0) || !isWithin(place.x, 1))
        return {};
    return Pixel{static_cast<Index>(place.y), static_cast<Index>(place.x)};
}

std::vector<PinStop> followPin(const Trace& trace, int stage, Point pin, const std::string& channel,
                               const std::vector<Index>& positions) {
    std::vector<PinStop> stops;
    std::optional<PinnedValue> previous;
    bool wasSeen = false;
    bool wasOutside = false;
    for (const int index : chainThrough(trace, stage)) {
        const Stage& step = trace.stages[index];
        PinStop& stop = stops.emplace_back(PinStop{index, pixelOf(step.value, pin), {}});
        const std::optional<PinnedValue> before = std::exchange(previous, std::nullopt);
        if (stop.pixel) {
            previous = pinnedValueOf(sliceNear(step.value, positions), *stop.pixel, channel);
            stop.account = before ? accountOf(step, *before, *previous)
                                  : briefNumber(previous->number) + (wasOutside ? ", filled in" : "");
            wasSeen = true;
        } else if (!pictureToSource(step.value)) {
            stop.account = "cannot be followed here";
        } else {
            stop.account = before ? "cropped away" : (wasSeen ? "gone" : "outside the picture");
            wasOutside = true;
        }
    }
    return stops;
}

} // namespace rangelens
