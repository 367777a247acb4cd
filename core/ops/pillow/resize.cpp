#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/ops/pillow/geometry.h"
#include "core/ops/pillow/pixels.h"

#include <cmath>

namespace rangelens {
namespace {

/// The part of an axis that is resized. Pillow hands it to its kernels in float32.
struct Stretch {
    float start = 0;
    float end = 0;
    Index size = 0;

    double step() const { return static_cast<double>(end - start) / static_cast<double>(size); }
    bool isShift() const { return start == std::floor(start) && end - start == static_cast<float>(size); }
};

Stretch stretchOf(double start, double end, Index size) {
    return {static_cast<float>(start), static_cast<float>(end), size};
}

Stretch unstretched(Index size) {
    return {0, static_cast<float>(size), size};
}

void checkStretch(Stretch stretch, Index length) {
    if (stretch.size < 1)
        throw PythonError("ValueError", "the new width and height must be at least 1, not {}", stretch.size);
    if (!(stretch.start >= 0 && stretch.start <= stretch.end && stretch.end <= static_cast<float>(length)))
        throw PythonError("ValueError", "the box must lie inside the image, as (left, top, right, bottom)");
}

Array filterAxis(const Array& pixels, int axis, const ResampleWeights& weights) {
    return pixels.dtype() == DType::UInt8 ? resampleBytes(pixels, axis, weights, pilPrecision)
                                          : resampleWide(pixels, axis, weights);
}

Array filterBothAxes(Array pixels, Stretch across, Stretch down, PilFilter filter) {
    const auto changes = [&](Stretch stretch, int axis) {
        return !stretch.isShift() || stretch.size != pixels.dim(axis);
    };
    const bool changesRows = changes(down, 0);
    ResampleWeights rows;
    if (changesRows) {
        rows = pilWeights(filter, pixels.dim(0), down.start, down.end, down.size);
        // Only the rows that the second pass reads go through the first.
        const Index top = rows.first.front();
        pixels = pixels.sliced(0, {top, rows.first.back() + rows.count.back() - top});
        for (Index& first : rows.first)
            first -= top;
    }
    if (changes(across, 1))
        pixels = filterAxis(pixels, 1, pilWeights(filter, pixels.dim(1), across.start, across.end, across.size));
    return changesRows ? filterAxis(pixels, 0, rows) : pixels;
}

Value stretched(const Value& image, Stretch across, Stretch down, PilFilter filter) {
    checkStretch(across, pilWidth(image));
    checkStretch(down, pilHeight(image));
    checkShape(pilShape(image.mode, across.size, down.size));
    if (across.isShift() && down.isShift())
        return pilCrop(image, {across.start, down.start, across.end, down.end});
    const PixelMap map = {across.step(), 0, across.start, 0, down.step(), down.start};
    if (filter == PilFilter::Nearest)
        return pilAffine(image, across.size, down.size, map, filter);
    const Array pixels = filterBothAxes(asLittleEndian(image.array, image.mode), across, down, filter);
    return withMovedPixels(image, asLittleEndian(pixels, image.mode), map);
}

Value resizeBox(const Value& image, Index width, Index height, PilFilter filter, PilBox box) {
    const Stretch across = stretchOf(box.left, box.right, width);
    const Stretch down = stretchOf(box.top, box.bottom, height);
    const bool shrinksNarrowStrip = pilHeight(image) > pilWidth(image) * 100 && height < pilHeight(image);
    if (!shrinksNarrowStrip)
        return stretched(image, across, down, filter);
    return stretched(stretched(image, unstretched(pilWidth(image)), down, filter), across, unstretched(height), filter);
}

/// Averages blocks first, as long as that leaves `gap` times the final size.
Value resizeInTwoSteps(const Value& image, Index width, Index height, PilFilter filter, PilBox box, double gap) {
    if (width == 0 || height == 0)
        throw PythonError("ZeroDivisionError", "the new width and height must be at least 1");
    const Point scale = {(box.right - box.left) / static_cast<double>(width),
                         (box.bottom - box.top) / static_cast<double>(height)};
    const Point factor = {std::max(std::trunc(scale.x / gap), 1.0), std::max(std::trunc(scale.y / gap), 1.0)};
    if (!(factor.x > 1 || factor.y > 1))
        return resizeBox(image, width, height, filter, box);
    checkStretch(stretchOf(box.left, box.right, width), pilWidth(image));
    checkStretch(stretchOf(box.top, box.bottom, height), pilHeight(image));
    const double reach = pilSupport(filter) - 0.5;
    const PilBox read = {std::max(std::trunc(box.left - reach * scale.x), 0.0),
                         std::max(std::trunc(box.top - reach * scale.y), 0.0),
                         std::min(std::ceil(box.right + reach * scale.x), static_cast<double>(pilWidth(image))),
                         std::min(std::ceil(box.bottom + reach * scale.y), static_cast<double>(pilHeight(image)))};
    const Value reduced = pilReduce(pilCrop(image, read), static_cast<Index>(factor.x), static_cast<Index>(factor.y));
    return resizeBox(reduced, width, height, filter,
                     {(box.left - read.left) / factor.x, (box.top - read.top) / factor.y,
                      (box.right - read.left) / factor.x, (box.bottom - read.top) / factor.y});
}

RANGELENS_VECTORISED void addRow(const std::uint8_t* __restrict row, std::uint32_t* __restrict sums, Index count) {
    for (Index i = 0; i < count; ++i)
        sums[i] += row[i];
}

/// The means of `count` blocks side by side, from the sums down each of their columns.
template <class Across, class Bands>
RANGELENS_VECTORISED void averageRun(const std::uint32_t* sums, Index count, Across across, Bands bands, Index rows,
                                     std::uint8_t* __restrict out) {
    const auto area = static_cast<std::uint32_t>(rows * across);
    const auto reciprocal = static_cast<std::uint32_t>(0x1p24F / static_cast<float>(area));
    const Index depth = bands;
    for (Index block = 0; block < count; ++block) {
#pragma GCC unroll 3
        for (Index band = 0; band < depth; ++band) {
            std::uint32_t total = area / 2;
            for (Index x = 0; x < across; ++x)
                total += sums[(block * across + x) * bands + band];
            out[block * bands + band] = static_cast<std::uint8_t>(total * reciprocal >> 24);
        }
    }
}

void averageColumns(const std::vector<std::uint32_t>& sums, Index rows, Index across, Index bands, std::uint8_t* out) {
    const Index width = std::ssize(sums) / bands;
    const Index whole = width / across;
    // Halving a photo is the usual case, and vectorises if the compiler knows the numbers.
    if (across == 2 && bands == 3)
        averageRun(sums.data(), whole, std::integral_constant<Index, 2>{}, std::integral_constant<Index, 3>{}, rows,
                   out);
    else
        averageRun(sums.data(), whole, across, bands, rows, out);
    if (const Index rest = width % across; rest > 0)
        averageRun(&sums[whole * across * bands], 1, rest, bands, rows, out + whole * bands);
}

Array averageBlocks(const Array& pixels, Mode mode, Index across, Index down) {
    const Array source = pixels.contiguous();
    const Index bands = bandCount(mode);
    const Index line = source.dim(1) * bands;
    const Shape shape = pilShape(mode, (source.dim(1) + across - 1) / across, (source.dim(0) + down - 1) / down);
    ArrayBuilder builder(DType::UInt8, shape);
    parallelFor(shape[0], 16, [&](Index first, Index last) {
        for (Index y = first; y < last; ++y) {
            std::vector<std::uint32_t> sums(line);
            const Index rows = std::min(down, source.dim(0) - y * down);
            for (Index row = y * down; row < y * down + rows; ++row)
                addRow(source.data<std::uint8_t>() + row * line, sums.data(), line);
            averageColumns(sums, rows, across, bands, builder.data<std::uint8_t>() + y * shape[1] * bands);
        }
    });
    return std::move(builder).finish();
}

} // namespace

Value pilResize(const Value& image, Index width, Index height, PilFilter filter, std::optional<PilBox> box,
                std::optional<double> reducingGap) {
    if (reducingGap && *reducingGap < 1)
        throw PythonError("ValueError", "reducing_gap must be at least 1");
    const PilBox whole = {0, 0, static_cast<double>(pilWidth(image)), static_cast<double>(pilHeight(image))};
    const PilBox part = box.value_or(whole);
    if (width == pilWidth(image) && height == pilHeight(image) && part == whole)
        return pilCopy(image);
    if (filter == PilFilter::Nearest || image.mode == Mode::Bilevel || image.mode == Mode::P)
        return resizeBox(image, width, height, PilFilter::Nearest, part);
    if (blendsPremultiplied(image.mode)) {
        const Value result = resizeBox(withPixels(image, premultiplied(image.array)), width, height, filter, part);
        return withPixels(result, unpremultiplied(result.array));
    }
    return reducingGap ? resizeInTwoSteps(image, width, height, filter, part, *reducingGap)
                       : resizeBox(image, width, height, filter, part);
}

Value pilReduce(const Value& image, Index across, Index down) {
    if (across == 1 && down == 1)
        return pilCopy(image);
    if (across < 1 || down < 1)
        throw PythonError("ValueError", "the factor must be at least 1");
    if (image.mode == Mode::Bilevel || image.mode == Mode::P || isWordMode(image.mode))
        throw PythonError("ValueError", "Pillow cannot reduce an image of mode {}", nameOf(image.mode));
    if (image.dtype() != DType::UInt8)
        throw Unsupported("reducing an image of mode {} is not supported; use resize without reducing_gap",
                          nameOf(image.mode));
    const bool weighs = blendsPremultiplied(image.mode);
    const Array means = averageBlocks(weighs ? premultiplied(image.array) : image.array, image.mode, across, down);
    return withMovedPixels(image, weighs ? unpremultiplied(means) : means,
                           {.xx = static_cast<double>(across), .yy = static_cast<double>(down)});
}

} // namespace rangelens
