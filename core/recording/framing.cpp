#include "core/recording/framing.h"

#include "core/analysis/alignment.h"
#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"
#include "core/array/rearrange.h"
#include "core/recording/arrangements.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

/// The first picture of a batch, as channels, rows and columns.
Array planesOf(Value value) {
    while (const std::optional<int> batch = value.meaning.axis('N'))
        value = value.selected(*batch, 0);
    if (!value.meaning.channelAxis())
        value = value.withNewAxis(0);
    return value.array.permuted({*value.meaning.channelAxis(), *value.meaning.axis('H'), *value.meaning.axis('W')});
}

struct Corner {
    Index top = 0;
    Index left = 0;
};

/// Where `part` lies in `whole`. The search ends at the second match.
std::vector<Corner> placesOf(const Array& part, const Array& whole) {
    const Array partPlane = cast(part.selected(0, 0), DType::Float32).contiguous();
    const Array wholePlane = cast(whole.selected(0, 0), DType::Float32).contiguous();
    const auto* small = partPlane.data<float>();
    const auto* large = wholePlane.data<float>();
    // Pixels on both sides of an edge rule out the wrong places at once, even in a mask that is mostly background.
    std::vector<std::pair<Index, float>> probes;
    for (Index i = 1; i < partPlane.size(); ++i) {
        if (small[i] == small[i - 1])
            continue;
        for (const Index at : {i, i - 1})
            probes.emplace_back(at / part.dim(2) * whole.dim(2) + at % part.dim(2), small[at]);
        i += partPlane.size() / 32;
    }
    std::vector<Corner> places;
    int comparisonsLeft = 16;
    for (Index top = 0; top + part.dim(1) <= whole.dim(1); ++top) {
        for (Index left = 0; left + part.dim(2) <= whole.dim(2); ++left) {
            const float* origin = large + top * whole.dim(2) + left;
            if (!std::ranges::all_of(probes, [&](auto& probe) { return origin[probe.first] == probe.second; }))
                continue;
            const Array window = whole.sliced(1, {top, part.dim(1)}).sliced(2, {left, part.dim(2)});
            if (--comparisonsLeft < 0 || extremesOf(absoluteDifference(window, part)).finite == Interval{0, 0})
                places.push_back({top, left});
            if (places.size() > 1)
                return places;
        }
    }
    return places;
}

std::optional<PixelMap> continued(const Value& value, const PixelMap& motion) {
    return value.meaning.toSource ? std::optional(value.meaning.toSource->after(motion)) : std::nullopt;
}

/// The means of 16 by 16 blocks over all channels, less their own mean, and scaled to length 1.
std::vector<double> coarseShapeOf(const Value& value) {
    constexpr Index blocks = 16;
    constexpr Index side = blocks * 12;
    Array grid = planesOf(value);
    grid = grid.sliced(0, {0, std::min<Index>(grid.dim(0), 3)});
    for (const int axis : {1, 2}) {
        std::vector<Index> centres(side);
        for (Index i = 0; i < side; ++i)
            centres[i] = (2 * i + 1) * grid.dim(axis) / (2 * side);
        grid = take(grid, axis, centres);
    }
    const std::vector<double> numbers = grid.toDoubles();
    std::vector<double> shape(blocks * blocks);
    for (Index i = 0; i < std::ssize(numbers); ++i)
        shape[i / side % side * blocks / side * blocks + i % side * blocks / side] += numbers[i];
    const double mean = std::accumulate(shape.begin(), shape.end(), 0.0) / (blocks * blocks);
    for (double& block : shape)
        block -= mean;
    const double length = std::sqrt(std::inner_product(shape.begin(), shape.end(), shape.begin(), 0.0));
    for (double& block : shape)
        block /= length;
    return shape;
}

bool arePictures(const Value& before, const Value& after) {
    const auto isUpright = [](const Value& value) {
        return gridOf(value) && value.meaning.axis('H') < value.meaning.axis('W');
    };
    return isUpright(before) && isUpright(after);
}

} // namespace

std::optional<Framing> exactFraming(const Value& before, const Value& after) {
    if (!arePictures(before, after) || lengthAlong(before, 'C') != lengthAlong(after, 'C'))
        return std::nullopt;
    const Array result = planesOf(after);
    const bool crops = result.size() < planesOf(before).size();
    std::vector<Framing> found;
    for (const Arrangement& mirroring : mirroringsOf({before})) {
        const Array input = planesOf(mirroring.value);
        for (const Corner corner : crops ? placesOf(result, input) : placesOf(input, result)) {
            const double sign = crops ? 1 : -1;
            found.push_back({continued(mirroring.value, {.x0 = sign * static_cast<double>(corner.left),
                                                         .y0 = sign * static_cast<double>(corner.top)}),
                             mirroring.moves});
            found.back().moves.emplace_back(crops ? "cropped" : "padded");
        }
    }
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::optional<Framing> roughFraming(const Value& before, const Value& after) {
    if (!arePictures(before, after))
        return std::nullopt;
    const auto ratio = [&](char axis) {
        return static_cast<double>(lengthAlong(before, axis)) / static_cast<double>(lengthAlong(after, axis));
    };
    const std::vector<double> shape = coarseShapeOf(after);
    // Correlations of the coarse shapes. A resize keeps the first; a second mirroring above the other leaves it open.
    constexpr double sureLikeness = 0.985;
    constexpr double closeLikeness = 0.9;
    std::optional<Framing> found;
    for (const Arrangement& mirroring : mirroringsOf({before})) {
        const double likeness =
            std::inner_product(shape.begin(), shape.end(), coarseShapeOf(mirroring.value).begin(), 0.0);
        if (!(likeness > closeLikeness))
            continue;
        if (found || likeness < sureLikeness)
            return std::nullopt;
        found = {continued(mirroring.value, {.xx = ratio('W'), .yy = ratio('H')}), mirroring.moves};
    }
    if (found && gridOf(before) != gridOf(after))
        found->moves.emplace_back("resized");
    return found;
}

} // namespace rangelens
