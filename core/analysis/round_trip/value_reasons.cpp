#include "core/analysis/number_text.h"
#include "core/analysis/round_trip/explanation.h"
#include "core/analysis/round_trip/journey.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// As a share of the value: covers half precision, and 256 in place of 255.
constexpr double roughly = 0.01;
/// In levels: what float32 leaves of a whole number, or of a gain of 1.
constexpr double hair = 1e-3;
/// In levels: an offset that would not show in the two decimals of a message.
constexpr double leastOffset = 1e-2;
/// What is left of a gain or an offset that cancels in double.
constexpr double cancelled = 1e-9;
/// A gain this near 1 is a slip such as 256 for 255, and no change of scale.
constexpr double nearlySameScale = 0.02;

/// What one step did to one value.
struct Hop {
    const Stage& stage;
    const Value& input;
    double from;
    double to;
    double gain;
    /// What exact arithmetic would have given.
    double exact;

    DType dtype() const { return stage.value.dtype(); }
    /// Whether it turns floats in 0..1 into integers that fill their dtype.
    bool scalesUnitFloats() const {
        return isFloat(input.dtype()) && isInteger(dtype()) && std::abs(gain / highestOf(dtype()) - 1) < roughly;
    }
};

/// With as many digits as show that it is not a whole number: "62.999996".
std::string withFraction(double number) {
    int digits = 4;
    while (digits < 17 && number != std::round(number) &&
           formatNumber(number, digits).find_first_of(".e") == std::string::npos)
        ++digits;
    return formatNumber(number, digits);
}

std::string lostNonFinite(const Hop& hop) {
    if (std::isfinite(hop.from) && !std::isfinite(hop.to))
        return fmt::format("turns {} into {}.", formatNumber(hop.from), formatNumber(hop.to));
    if (!std::isfinite(hop.from) && isInteger(hop.dtype()))
        return fmt::format("stores {} as {}, since {} has no such value.", formatNumber(hop.from), formatNumber(hop.to),
                           nameOf(hop.dtype()));
    return {};
}

std::string cutToEightBits(const Hop& hop) {
    if (hop.input.kind != Kind::Pil || hop.input.mode != Mode::I16B || hop.from <= 255 || hop.to > 255)
        return {};
    return fmt::format("does not know mode I;16B and keeps only the low 8 of its 16 bits: {} is read as {}.",
                       formatNumber(hop.from), formatNumber(std::fmod(hop.from, 256)));
}

bool overflows(double number, DType dtype) {
    return isInteger(dtype) && (number >= highestOf(dtype) + 1 || number <= lowestOf(dtype) - 1);
}

/// Judged on the whole picture, since the value with the largest error need not be one that wrapped.
std::string gotFloatsOutOfRange(const Hop& hop) {
    if (!hop.scalesUnitFloats())
        return {};
    const Interval range = extremesOf(hop.input.array).finite.value_or(Interval{});
    if (!overflows(range.low * hop.gain, hop.dtype()) && !overflows(range.high * hop.gain, hop.dtype()))
        return {};
    const std::string example = fmt::format(": {} becomes {}, which {} stores as {}", formatNumber(hop.from),
                                            withFraction(hop.exact), nameOf(hop.dtype()), formatNumber(hop.to));
    return fmt::format("expects floats in 0..1, but gets {}. It multiplies by {} and does not clamp, so values wrap "
                       "around{}.",
                       formatRange(range), formatNumber(highestOf(hop.dtype())),
                       overflows(hop.exact, hop.dtype()) ? example : "");
}

std::string wrappedAround(const Hop& hop) {
    if (!overflows(hop.exact, hop.dtype()))
        return {};
    return fmt::format("gives {}, which holds only {}, so {} is stored as {}.", nameOf(hop.dtype()),
                       formatRange(rangeOf(hop.dtype())), withFraction(hop.exact), formatNumber(hop.to));
}

std::string roundedToHalf(const Hop& hop) {
    if (!isHalfPrecision(hop.dtype()) || isHalfPrecision(hop.input.dtype()) || !(std::abs(hop.to - hop.exact) > 0))
        return {};
    return fmt::format("stores the values as {}, which keeps only about {} digits: {} becomes {}.", nameOf(hop.dtype()),
                       hop.dtype() == DType::Float16 ? "three" : "two", formatNumber(hop.exact, 6),
                       formatNumber(hop.to, 6));
}

std::string droppedFraction(const Hop& hop) {
    if (!isInteger(hop.dtype()) || hop.to != std::trunc(hop.exact) || hop.to == std::round(hop.exact))
        return {};
    if (!hop.scalesUnitFloats())
        return fmt::format("drops the fraction instead of rounding: {} becomes {}.", withFraction(hop.exact),
                           formatNumber(hop.to));
    const bool isHairBelow = std::abs(hop.exact - std::round(hop.exact)) < hair;
    return fmt::format("multiplies by {} and drops the fraction instead of rounding: {} becomes {}.{}",
                       formatNumber(highestOf(hop.dtype())), withFraction(hop.exact), formatNumber(hop.to),
                       isHairBelow ? " Float arithmetic in the steps before it left the value a hair too low." : "");
}

std::string leftItsLine(const Hop& hop) {
    const double slack =
        isInteger(hop.dtype()) ? 1 : roughly * std::max(std::abs(hop.exact), std::abs(hop.from * hop.gain));
    if (hop.to == hop.from || !std::isfinite(hop.to) || std::abs(hop.to - hop.exact) <= slack)
        return {};
    return fmt::format("turns {} into {}.", formatNumber(hop.from), formatNumber(hop.to));
}

std::string damageOf(const Hop& hop) {
    for (const auto rule : {lostNonFinite, cutToEightBits, gotFloatsOutOfRange, wrappedAround, roundedToHalf,
                            droppedFraction, leftItsLine}) {
        if (const std::string damage = rule(hop); !damage.empty())
            return hop.stage.title + " " + damage;
    }
    return {};
}

/// The step to blame for a changed scale. One that scales while it changes the dtype is only doing its job.
int lastRescaler(const Trace& trace, const std::vector<Waypoint>& journey, bool isShifted) {
    std::optional<int> converter;
    for (std::size_t i = journey.size() - 1; i > 0; --i) {
        const Waypoint& waypoint = journey[i];
        if (isShifted ? std::abs(waypoint.offset) < cancelled : std::abs(waypoint.gain - 1) < cancelled)
            continue;
        if (trace.stages[waypoint.stage].value.dtype() == trace.stages[journey[i - 1].stage].value.dtype())
            return waypoint.stage;
        converter = converter.value_or(waypoint.stage);
    }
    return converter.value_or(journey.back().stage);
}

/// Empty if the values return to the scale that they started on.
std::optional<Reason> lastingRescale(const Trace& trace, const std::vector<Waypoint>& journey, std::string_view where) {
    double gain = 1;
    double offset = 0;
    for (const Waypoint& waypoint : journey) {
        gain *= waypoint.gain;
        offset = offset * waypoint.gain + waypoint.offset;
    }
    const bool isScaled = std::abs(gain - 1) > hair;
    const bool isShifted = std::abs(offset) > leastOffset;
    if (!std::isfinite(gain) || !(isScaled || isShifted))
        return {};
    std::string formula = isScaled ? "v × " + formatNumber(gain, 4) : "v";
    if (isShifted)
        formula += formatTerm(offset, 4);
    const int stage = lastRescaler(trace, journey, isShifted);
    std::string lead = fmt::format("No later step undoes what {} does", trace.stages[stage].title);
    if (std::abs(gain - 1) < nearlySameScale && std::abs(offset) < 1)
        lead = "The steps do not quite undo each other";
    else if (stage == journey.back().stage)
        lead = "The values come back on another scale";
    return Reason{stage, fmt::format("{}: in all, each value v{} becomes {}.", lead, where, formula)};
}

/// " in channel G", or nothing if there is only one.
std::string inChannel(const Value& value, Place place) {
    return value.meaning.channels.size() > 1 ? " in channel " + channelAt(value, place).name : "";
}

std::string retold(const Trace& trace, const std::vector<Waypoint>& journey, Place place) {
    const Value& last = trace.stages[journey.back().stage].value;
    std::string text = fmt::format("The largest error{} is at row {}, column {}: {}", inChannel(last, place), place.row,
                                   place.column, formatNumber(journey.front().value));
    for (auto waypoint = journey.begin() + 1; waypoint != journey.end(); ++waypoint)
        text += fmt::format(" → {} ({})", formatNumber(waypoint->value), trace.stages[waypoint->stage].title);
    return text + ".";
}

} // namespace

std::vector<Reason> valueReasons(const Trace& trace, int result, const Value& difference, double maxError) {
    const Place place = placeOfLargest(difference, maxError);
    const std::vector<Waypoint> journey = journeyOf(trace, result, place);
    if (journey.size() < 2)
        return {};
    std::vector<Reason> reasons;
    for (std::size_t i = 1; i < journey.size(); ++i) {
        const Waypoint& from = journey[i - 1];
        const Waypoint& to = journey[i];
        const Hop hop{trace.stages[to.stage],          trace.stages[from.stage].value, from.value, to.value, to.gain,
                      from.value * to.gain + to.offset};
        if (std::string damage = damageOf(hop); !damage.empty())
            reasons.push_back({to.stage, std::move(damage)});
    }
    if (std::optional<Reason> rescale = lastingRescale(trace, journey, inChannel(difference, place))) {
        const auto isLater = [&](const Reason& reason) { return reason.stage > rescale->stage; };
        reasons.insert(std::ranges::find_if(reasons, isLater), std::move(*rescale));
    }
    if (trace.stages[journey.front().stage].inputs.empty())
        reasons.push_back({result, retold(trace, journey, place)});
    return reasons;
}

} // namespace rangelens
