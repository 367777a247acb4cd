#include "core/findings/blending.h"

#include "core/analysis/alignment.h"
#include "core/analysis/comparison.h"
#include "core/array/element.h"
#include "core/array/parallel.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

namespace rangelens {
namespace {

template <class T>
RANGELENS_VECTORISED void flagEdges(const T* above, const T* row, const T* below, Index width, bool* __restrict flags) {
    const auto differs = [=](Index x, Index left, Index right) {
        return ((row[x] ^ row[left]) | (row[x] ^ row[right]) | (row[x] ^ above[x]) | (row[x] ^ below[x])) != 0;
    };
    flags[0] = differs(0, 0, std::min<Index>(1, width - 1));
    for (Index x = 1; x < width - 1; ++x)
        flags[x] = differs(x, x - 1, x + 1);
    flags[width - 1] = differs(width - 1, std::max<Index>(width - 2, 0), width - 1);
}

/// The labels of one picture, a row for each position along H. Beyond its edges, those at the edge repeat.
class LabelPlane {
public:
    explicit LabelPlane(const Value& ids)
        : width_(lengthAlong(ids, 'W')),
          height_(lengthAlong(ids, 'H')),
          numbers_(ids.array.contiguous()),
          values_(numbers_.data<std::byte>()),
          dtype_(ids.dtype()) {}

    static bool suits(const Value& ids) {
        return ids.array.size() == lengthAlong(ids, 'W') * lengthAlong(ids, 'H') &&
               ids.meaning.axis('H') < ids.meaning.axis('W');
    }
    Index width() const { return width_; }
    Index height() const { return height_; }
    bool hasWellInside(Point place) const {
        return place.x >= 1 && place.y >= 1 && place.x < static_cast<double>(width_ - 1) &&
               place.y < static_cast<double>(height_ - 1);
    }
    double at(Index x, Index y) const {
        const Index offset = rowStart(y) + std::clamp<Index>(x, 0, width_ - 1);
        return visitElementType(
            dtype_, [&]<class T>(T) { return convertElement<double>(reinterpret_cast<const T*>(values_)[offset]); });
    }
    /// Sets a flag for each pixel of the row that has another label beside it.
    void findEdges(Index y, bool* flags) const {
        visitElementSize(byteSize(dtype_), [&]<class T>(T) {
            const auto* bits = reinterpret_cast<const T*>(values_);
            flagEdges(bits + rowStart(y - 1), bits + rowStart(y), bits + rowStart(y + 1), width_, flags);
        });
    }

private:
    Index rowStart(Index y) const { return std::clamp<Index>(y, 0, height_ - 1) * width_; }

    Index width_;
    Index height_;
    Array numbers_;
    const std::byte* values_;
    DType dtype_;
};

bool occursNear(const Label& label, const LabelTable& table, const LabelPlane& plane, Point place, Index reach) {
    const auto x = static_cast<Index>(place.x);
    const auto y = static_cast<Index>(place.y);
    double previous = std::nan("");
    const auto isAt = [&](Index column, Index row) {
        const double value = plane.at(column, row);
        const Label* other = std::exchange(previous, value) == value ? nullptr : table.find(value);
        return other != nullptr &&
               (other->sources.empty() || std::ranges::binary_search(label.sources, other->sources.front()));
    };
    if (isAt(x, y))
        return true;
    for (Index row = y - reach; row <= y + reach; ++row)
        for (Index column = x - reach; column <= x + reach; ++column)
            if (isAt(column, row))
                return true;
    return false;
}

/// For each label, how much of the higher class there was in the pixels that have it.
using Mixtures = std::map<double, Interval>;

Mixtures mixturesAfter(const Mixtures& before, const Link& link) {
    Mixtures after;
    for (const LabelPair& pair : link.labels().changes) {
        if (const auto found = before.find(pair.before); found != before.end()) {
            Interval& shares = after.try_emplace(pair.after, found->second).first->second;
            shares = hullOf(shares, found->second);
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
    const auto strays = [&](Index x, Index y) {
        const Point place = (*motion)({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
        const Label* label = source.hasWellInside(place) ? after.labels().find(result.at(x, y)) : nullptr;
        return label != nullptr && !label->sources.empty() &&
               !occursNear(*label, before.labels(), source, place, reach);
    };
    ArrayBuilder flags(DType::Bool, to.shape());
    std::atomic<bool> hasAny = false;
    parallelFor(result.height(), 65536 / result.width(), [&](Index top, Index bottom) {
        for (Index y = top; y < bottom; ++y) {
            bool* row = flags.data<bool>() + y * result.width();
            result.findEdges(y, row);
            for (Index x = 0; x < result.width(); ++x)
                row[x] = row[x] && strays(x, y);
            if (std::find(row, row + result.width(), true) != row + result.width())
                hasAny = true;
        }
    });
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
    constexpr double marginForCompression = 0.02;
    // Cuts within a quarter of the middle move an edge by less than half a pixel.
    constexpr double marginForBlending = 0.26;
    const double margin = blended.previous() == nullptr ? marginForCompression : marginForBlending;
    for (const Link& link : chain.after(blended)) {
        if (link.labels().changes.empty())
            continue;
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
