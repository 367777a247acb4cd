#include "core/analysis/alignment.h"

#include "core/analysis/comparison.h"
#include "core/array/pointwise.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

bool liesOnItsSide(const Value& value) {
    return value.meaning.axis('W') < value.meaning.axis('H');
}

Point extentOf(const Value& value) {
    return {static_cast<double>(lengthAlong(value, 'W')), static_cast<double>(lengthAlong(value, 'H'))};
}

std::array<Point, 4> cornerPixelsOf(Point extent) {
    return {{{0.5, 0.5}, {extent.x - 0.5, 0.5}, {0.5, extent.y - 0.5}, {extent.x - 0.5, extent.y - 0.5}}};
}

/// From a position in the picture to the file, whose width and height count as 1.
std::optional<PixelMap> toScene(const Value& value, const Value& file) {
    const std::optional<PixelMap> motion = motionBetween(file, value);
    if (!motion)
        return std::nullopt;
    const Point extent = extentOf(file);
    const PixelMap toFile = liesOnItsSide(value) ? motion->after({0, 1, 0, 1, 0, 0}) : *motion;
    return PixelMap{1 / extent.x, 0, 0, 0, 1 / extent.y, 0}.after(toFile);
}

/// `error` leads from a label to the pixel of the image that it belongs to.
Alignment judged(const PixelMap& error, GridSize grid, double tolerance) {
    Alignment alignment{Alignment::Verdict::Aligned};
    for (const Point corner : cornerPixelsOf({static_cast<double>(grid.width), static_cast<double>(grid.height)}))
        alignment.distance =
            std::max(alignment.distance, std::hypot(error(corner).x - corner.x, error(corner).y - corner.y));
    if (alignment.distance <= tolerance)
        return alignment;
    // A turn of a twentieth of a degree, far above what composing the maps leaves by rounding.
    constexpr double leastSlant = 1e-3;
    const bool isSlanted = std::abs(error.xy) + std::abs(error.yx) > leastSlant;
    alignment.verdict = error.xx * error.yy < error.xy * error.yx ? Alignment::Verdict::Mirrored
                        : isSlanted || error.xx < 0               ? Alignment::Verdict::Turned
                                                                  : Alignment::Verdict::Shifted;
    return alignment;
}

} // namespace

std::optional<GridSize> gridOf(const Value& value) {
    if (!value.meaning.axis('H') || !value.meaning.axis('W'))
        return std::nullopt;
    const GridSize grid{lengthAlong(value, 'W'), lengthAlong(value, 'H')};
    return liesOnItsSide(value) ? GridSize{grid.height, grid.width} : grid;
}

PixelMap pairing(const Value& image, const Value& mask) {
    const std::optional<GridSize> from = gridOf(image);
    const std::optional<GridSize> to = gridOf(mask);
    if (!from || !to || from->width == 0 || from->height == 0)
        return {};
    const auto ratio = [](Index top, Index bottom) { return static_cast<double>(top) / static_cast<double>(bottom); };
    return {ratio(to->width, from->width), 0, 0, 0, ratio(to->height, from->height), 0};
}

std::optional<PixelMap> motionBetween(const Value& before, const Value& after) {
    if (!before.meaning.toSource || !after.meaning.toSource || !gridOf(before) || !gridOf(after) ||
        before.array.size() == 0 || after.array.size() == 0)
        return std::nullopt;
    const PixelMap map = before.meaning.toSource->inverted().after(*after.meaning.toSource);
    return std::isfinite(map.xx + map.xy + map.x0 + map.yx + map.yy + map.y0) ? std::optional(map) : std::nullopt;
}

bool staysInPlace(const Value& before, const Value& after) {
    const std::optional<PixelMap> motion = motionBetween(before, after);
    return motion && before.array.size() == after.array.size() && gridOf(before) == gridOf(after) &&
           liesOnItsSide(before) == liesOnItsSide(after) && !judged(*motion, *gridOf(after), 1e-3).isMisaligned();
}

std::optional<double> fillOf(const Value& before, const Value& after) {
    const std::optional<PixelMap> motion = motionBetween(before, after);
    if (!motion)
        return std::nullopt;
    const Point extent = extentOf(before);
    std::optional<double> fill;
    double furthest = 0.25;
    for (const Point corner : cornerPixelsOf(extentOf(after))) {
        const Point origin = (*motion)(corner);
        const double beyond = std::max({-origin.x, -origin.y, origin.x - extent.x, origin.y - extent.y});
        if (beyond <= furthest)
            continue;
        furthest = beyond;
        std::vector<Index> index(after.ndim());
        index[*after.meaning.axis('W')] = static_cast<Index>(corner.x);
        index[*after.meaning.axis('H')] = static_cast<Index>(corner.y);
        fill = after.array.at(index);
    }
    return fill;
}

std::optional<Array> pixelsBeyond(const Value& before, const Value& after) {
    const std::optional<PixelMap> motion = motionBetween(before, after);
    if (!motion)
        return std::nullopt;
    const auto centresAlong = [&](char letter) {
        std::vector<double> centres(lengthAlong(after, letter));
        for (std::size_t i = 0; i < centres.size(); ++i)
            centres[i] = static_cast<double>(i) + 0.5;
        Shape shape(after.ndim(), 1);
        shape[*after.meaning.axis(letter)] = std::ssize(centres);
        return Array::of(centres, shape);
    };
    const auto isBeyond = [map = *motion, extent = extentOf(before)](double x, double y) {
        const Point origin = map({x, y});
        return origin.x < 0 || origin.y < 0 || origin.x > extent.x || origin.y > extent.y;
    };
    return mapEach<double>(centresAlong('W'), centresAlong('H'), isBeyond).broadcastTo(after.shape());
}

Alignment alignmentOf(const Value& image, const Value& imageFile, const Value& mask, const Value& maskFile) {
    const std::optional<GridSize> grid = gridOf(image);
    if (grid && gridOf(mask) && grid != gridOf(mask))
        return {Alignment::Verdict::SizesDiffer};
    const std::optional<PixelMap> imageToScene = toScene(image, imageFile);
    const std::optional<PixelMap> maskToScene = toScene(mask, maskFile);
    if (!grid || !imageToScene || !maskToScene)
        return {};
    // Libraries disagree by up to half a pixel of the file about where a resized pixel lies.
    const PixelMap enlargement = motionBetween(maskFile, mask)->inverted();
    const double tolerance =
        0.75 * std::max({1.0, std::hypot(enlargement.xx, enlargement.yx), std::hypot(enlargement.xy, enlargement.yy)});
    const Alignment alignment = judged(imageToScene->inverted().after(*maskToScene), *grid, tolerance);

    // Where one file lies on its side, a quarter turn is needed, but the sizes do not tell which.
    const GridSize stored = *gridOf(imageFile);
    if (stored.width == stored.height || gridOf(maskFile) != GridSize{stored.height, stored.width})
        return alignment;
    return alignment.isMisaligned() ? Alignment{} : Alignment{Alignment::Verdict::Turned};
}

} // namespace rangelens
