#include "core/analysis/labels/partners.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace rangelens {
namespace {

/// The stages that lead to the last output made from `source`, or else to the last stage that is.
std::vector<int> wayToResult(const Trace& trace, Source source, Role role) {
    const auto fits = [&](int stage) {
        const Value& value = trace.stages[stage].value;
        return value.meaning.source == source && value.meaning.role == role && gridOf(value);
    };
    if (const auto output = std::find_if(trace.outputs.rbegin(), trace.outputs.rend(), fits);
        output != trace.outputs.rend())
        return trace.lineage(*output);
    for (auto stage = static_cast<int>(trace.stages.size()); stage-- > 0;)
        if (fits(stage))
            return trace.lineage(stage);
    return {};
}

/// Of the stages with the same title and geometry, only the last, since no other would be chosen as a partner.
std::vector<int> candidatesOn(const Trace& trace, const std::vector<int>& way) {
    std::map<std::string, int> lastAlike;
    for (const int stage : way) {
        const Value& value = trace.stages[stage].value;
        const PixelMap map = value.meaning.toSource.value_or(PixelMap{NAN});
        lastAlike[fmt::format("{} {} {} {} {} {} {} {} {}", toText(value.shape()), value.meaning.axes, map.xx, map.xy,
                              map.x0, map.yx, map.yy, map.y0, trace.stages[stage].title)] = stage;
    }
    std::vector<int> candidates;
    candidates.reserve(lastAlike.size());
    for (const auto& [look, stage] : lastAlike)
        candidates.push_back(stage);
    return candidates;
}

struct PairedWays {
    const Trace& trace;
    std::vector<int> images = wayToResult(trace, Source::File, Role::Image);
    std::vector<int> masks = wayToResult(trace, Source::Mask, Role::Mask);
    std::vector<int> imageCandidates = candidatesOn(trace, images);
    std::vector<int> maskCandidates = candidatesOn(trace, masks);

    const Value& valueOf(int stage) const { return trace.stages[stage].value; }
    bool isMask(int stage) const { return valueOf(stage).meaning.role == Role::Mask; }

    Alignment between(int stage, int other) const {
        return alignmentOf(valueOf(isMask(stage) ? other : stage), valueOf(images.front()),
                           valueOf(isMask(stage) ? stage : other), valueOf(masks.front()));
    }

    /// If the results are misaligned, the same step on the other side shows where they part. If not, the steps may
    /// just come in another order, so a stage that is aligned counts for more.
    int match(int stage, bool endsAligned) const {
        const std::vector<int>& others = isMask(stage) ? images : masks;
        if (trace.stages[stage].inputs.empty())
            return others.front();
        if (stage == images.back() || stage == masks.back())
            return others.back();
        const auto merit = [&](int other) {
            const bool isAligned = between(stage, other).verdict == Alignment::Verdict::Aligned;
            const bool isSameStep = trace.stages[other].title == trace.stages[stage].title;
            return std::tuple(endsAligned && isAligned, isSameStep, isAligned, other);
        };
        std::tuple best(false, false, false, 0);
        for (const int other : isMask(stage) ? imageCandidates : maskCandidates)
            best = std::max(best, merit(other));
        return std::get<int>(best);
    }
};

} // namespace

std::vector<std::optional<Partner>> partnersOf(const Trace& trace) {
    std::vector<std::optional<Partner>> partners(trace.stages.size());
    const PairedWays ways{trace};
    if (ways.images.empty() || ways.masks.empty())
        return partners;
    const bool endsAligned = ways.between(ways.images.back(), ways.masks.back()).verdict == Alignment::Verdict::Aligned;
    for (int stage = 0; stage < std::ssize(partners); ++stage) {
        const int other = ways.match(stage, endsAligned);
        if (gridOf(ways.valueOf(stage)) && gridOf(ways.valueOf(other)))
            partners[stage] = Partner{other, ways.between(stage, other), endsAligned};
    }
    return partners;
}

} // namespace rangelens
