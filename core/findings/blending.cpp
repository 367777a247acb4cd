#include "core/findings/blending.h"

#include "core/analysis/alignment.h"
#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rangelens {
namespace {

/// The labels of one picture, a row for each position along H.
struct LabelPlane {
    explicit LabelPlane(const Value& ids)
        : width(lengthAlong(ids, 'W')),
          height(lengthAlong(ids, 'H')),
          numbers(cast(ids.array, DType::Float64).contiguous()),
          values(numbers.data<double>()) {}

    static bool suits(const Value& ids) {
        return ids.array.size() == lengthAlong(ids, 'W') * lengthAlong(ids, 'H') &&
               ids.meaning.axis('H') < ids.meaning.axis('W');
    }
    double at(Index x, Index y) const {
        return values[std::clamp<Index>(y, 0, height - 1) * width + std::clamp<Index>(x, 0, width - 1)];
    }
    bool isOnEdge(Index x, Index y) const {
        const double own = at(x, y);
        return own != at(x - 1, y) || own != at(x + 1, y) || own != at(x, y - 1) || own != at(x, y + 1);
    }

    Index width;
    Index height;
    Array numbers;
    const double* values;
};

bool occursNear(const Label& label, const LabelTable& table, const LabelPlane& plane, Point place, Index reach) {
    const auto x = static_cast<Index>(place.x);
    const auto y = static_cast<Index>(place.y);
    double previous = std::nan("");
    for (Index row = y - reach; row <= y + reach; ++row) {
        for (Index column = x - reach; column <= x + reach; ++column) {
            const double value = plane.at(column, row);
            const Label* other = std::exchange(previous, value) == value ? nullptr : table.find(value);
            if (other != nullptr &&
                (other->sources.empty() ||
                 std::binary_search(label.sources.begin(), label.sources.end(), other->sources.front())))
                return true;
        }
    }
    return false;
}

/// For each label, how much of the higher class there was in the pixels that have it.
using Mixtures = std::map<double, Interval>;

Mixtures mixturesAfter(const Mixtures& before, const Link& link) {
    if (link.labels().changes.empty())
        return before;
    Mixtures after;
    for (const LabelPair& pair : link.labels().changes) {
        if (const auto found = before.find(pair.before); found != before.end()) {
            Interval& shares = after.try_emplace(pair.after, found->second).first->second;
            shares = {std::min(shares.low, found->second.low), std::max(shares.high, found->second.high)};
        }
    }
    return after;
}

} // namespace

std::optional<Array> strayPixels(const Link& before, const Link& after) {
    const Value& from = before.labels().map.ids;
    const Value& to = after.labels().map.ids;
    const std::optional<PixelMap> motion = motionBetween(from, to);
    if (!motion || !LabelPlane::suits(from) || !LabelPlane::suits(to))
        return std::nullopt;
    const LabelPlane source(from);
    const LabelPlane result(to);
    const double stride = std::max(std::hypot(motion->xx, motion->yx), std::hypot(motion->xy, motion->yy));
    const auto reach = static_cast<Index>(std::ceil(stride)) + 1;
    ArrayBuilder flags(DType::Bool, to.shape());
    bool hasAny = false;
    for (Index y = 0; y < result.height; ++y) {
        for (Index x = 0; x < result.width; ++x) {
            const Point place = (*motion)({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
            const bool isInside = place.x >= 1 && place.y >= 1 && place.x < static_cast<double>(source.width - 1) &&
                                  place.y < static_cast<double>(source.height - 1);
            const Label* label = isInside && result.isOnEdge(x, y) ? after.labels().find(result.at(x, y)) : nullptr;
            const bool strays = label != nullptr && !label->sources.empty() &&
                                !occursNear(*label, before.labels(), source, place, reach);
            flags.data<bool>()[y * result.width + x] = strays;
            hasAny = hasAny || strays;
        }
    }
    return hasAny ? std::optional(std::move(flags).finish().broadcastTo(after.value().shape())) : std::nullopt;
}

std::optional<UnevenCut> unevenCutAfter(const Chain& chain, const Link& blended) {
    std::vector<double> classes;
    for (const Label& label : blended.labels().labels)
        if (!label.sources.empty())
            classes.push_back(label.value);
    if (classes.size() != 2 || blended.labels().map.coding != LabelCoding::Ids)
        return std::nullopt;
    Mixtures mixtures;
    for (const Label& label : blended.labels().labels) {
        const double share = (label.value - classes.front()) / (classes.back() - classes.front());
        mixtures[label.value] = {share, share};
    }
    // Compression moves values less far than blending does, so any cut but a careless one clears it.
    const double margin = blended.previous() == nullptr ? 0.02 : 0.26;
    for (const Link& link : chain.after(blended)) {
        mixtures = mixturesAfter(mixtures, link);
        for (const auto& [label, shares] : mixtures) {
            const bool hasLower = shares.low <= 0;
            const bool hasHigher = shares.high >= 1;
            if (hasLower != hasHigher && shares.low <= margin && shares.high >= 1 - margin)
                return UnevenCut{&link, hasHigher};
        }
    }
    return std::nullopt;
}

} // namespace rangelens
