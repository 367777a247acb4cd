#include "core/analysis/comparison.h"
#include "core/analysis/round_trip/explanation.h"
#include "core/array/listing.h"

#include <fmt/core.h>

#include <cmath>

namespace rangelens {
namespace {

std::string pictureSize(const Value& value) {
    return fmt::format("{}×{}", lengthAlong(value, 'W'), lengthAlong(value, 'H'));
}

std::string channelNames(const Value& value) {
    return listed(value.meaning.channels, &Channel::name);
}

bool liesAlike(const Value& left, const Value& right) {
    if (!left.meaning.toSource || !right.meaning.toSource)
        return false;
    const auto agreeAt = [&](Point point) {
        const Point a = (*left.meaning.toSource)(point);
        const Point b = (*right.meaning.toSource)(point);
        constexpr double roundingOfMaps = 1e-6;
        return std::hypot(a.x - b.x, a.y - b.y) < roundingOfMaps;
    };
    return agreeAt({0, 0}) && agreeAt({1, 0}) && agreeAt({0, 1});
}

bool holdsOtherValues(const Value& input, const Value& output) {
    const std::optional<Array> numbers = alignedWith(input, output);
    return !numbers || extremesOf(absoluteDifference(*numbers, comparableNumbers(output))).finite != Interval{};
}

/// Empty if the step left the layout alone, or a later one put it back.
std::string layoutChange(const Stage& stage, const Value& input, const Value& first, const Value& last) {
    const Value& output = stage.value;
    const Motion motion = stage.effect.motion;
    const bool blends = motion == Motion::Resamples;
    if (pictureSize(input) != pictureSize(output) && (blends || pictureSize(first) != pictureSize(last)))
        return fmt::format("changes the size from {} to {}{}.", pictureSize(input), pictureSize(output),
                           blends ? ", and works out each new pixel from the old ones near it" : "");
    const Index channels = lengthAlong(output, 'C');
    if (lengthAlong(input, 'C') != channels && (motion == Motion::MixesChannels || channels == lengthAlong(last, 'C')))
        return fmt::format("changes the number of channels from {} to {}.", lengthAlong(input, 'C'), channels);
    if (!liesAlike(input, output) && !liesAlike(first, last) && input.meaning.toSource)
        return "moves the pixels, and no later step moves them back.";
    if (motion == Motion::Rearranges && channelNames(input) != channelNames(output) &&
        channelNames(first) != channelNames(last))
        return fmt::format("reorders the channels from {} to {}.", channelNames(input), channelNames(output));
    if ((blends || motion == Motion::MixesChannels) && holdsOtherValues(input, output))
        return blends ? "works out each new pixel from the old ones near it."
                      : "works out each new value from all the channels of its pixel.";
    return {};
}

} // namespace

std::vector<Reason> layoutReasons(const Trace& trace, int result) {
    const std::vector<int> lineage = trace.lineage(result);
    std::vector<Reason> reasons;
    for (std::size_t i = 1; i < lineage.size(); ++i) {
        const Stage& stage = trace.stages[lineage[i]];
        const std::string change = layoutChange(stage, trace.stages[lineage[i - 1]].value,
                                                trace.stages[lineage.front()].value, trace.stages[result].value);
        if (!change.empty())
            reasons.push_back({lineage[i], stage.title + " " + change});
    }
    return reasons;
}

} // namespace rangelens
