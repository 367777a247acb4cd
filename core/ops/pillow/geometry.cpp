#include "core/ops/pillow/geometry.h"

#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/array/pointwise.h"
#include "core/ops/pillow/convert.h"
#include "core/ops/pillow/pixels.h"

#include <cmath>

namespace rangelens {
namespace {

Index wholePixels(double coordinate) {
    if (std::isnan(coordinate))
        throw PythonError("ValueError", "the box holds NaN");
    if (std::abs(coordinate) >= 0x1p31)
        throw PythonError("OverflowError", "{} is too large for a position in an image", coordinate);
    return static_cast<Index>(std::nearbyint(coordinate));
}

/// The image at (left, top) on a canvas.
Value onCanvas(const Value& image, const Value& canvas, Index left, Index top) {
    return withMovedPixels(image, overlaid(canvas.array, image.array, left, top),
                           {.x0 = static_cast<double>(-left), .y0 = static_cast<double>(-top)});
}

Value withAxesSwapped(const Value& image) {
    std::vector<int> order = {1, 0, 2};
    order.resize(image.ndim());
    // Later steps are much faster along rows that lie together.
    const Array swapped = image.array.permuted(order);
    return withMovedPixels(image, swapped.isTabled() ? swapped : swapped.contiguous(), {0, 1, 0, 1, 0, 0});
}

Array blendedByMask(const Array& below, const Array& above, const Value& mask) {
    if (mask.mode != Mode::Bilevel && mask.mode != Mode::L && !blendsPremultiplied(mask.mode))
        throw PythonError("ValueError", "a mask must have the mode 1, L, LA or RGBA, not {}", nameOf(mask.mode));
    Array weights = mask.ndim() == 2 ? mask.array : mask.array.selected(2, mask.array.dim(2) - 1);
    if (below.ndim() == 3)
        weights = weights.withNewAxis(2);
    if (mask.mode == Mode::Bilevel && below.dtype() != DType::UInt16)
        return choose(weights, above, below, below.dtype());
    if (below.dtype() != DType::UInt8)
        throw Unsupported("pasting through this mask is supported only for images of 8-bit bands");
    const auto kernel = [](const void* const* in, void* out, Index count) {
        const auto bytes = [&](int operand) { return static_cast<const std::uint8_t*>(in[operand]); };
        for (Index i = 0; i < count; ++i)
            static_cast<std::uint8_t*>(out)[i] =
                clippedByte(over255(bytes(0)[i] * (255 - bytes(2)[i]) + bytes(1)[i] * bytes(2)[i]));
    };
    return mapValues({{below, DType::UInt8}, {above, DType::UInt8}, {weights, DType::UInt8}}, DType::UInt8, kernel);
}

} // namespace

Value pilCrop(const Value& image, PilBox box) {
    if (box.right < box.left || box.bottom < box.top)
        throw PythonError("ValueError", "the box ends before it starts; its order is (left, top, right, bottom)");
    const Index left = wholePixels(box.left);
    const Index top = wholePixels(box.top);
    const Index width = wholePixels(box.right) - left;
    const Index height = wholePixels(box.bottom) - top;
    constexpr Index pillowsLimit = 178'956'970;
    if (elementCount({std::max<Index>(width, 1), std::max<Index>(height, 1)}) > pillowsLimit)
        throw PythonError("DecompressionBombError", "a crop of {}x{} pixels is more than Pillow allows", width, height);
    return onCanvas(image, pilNew(image.mode, width, height, {}), -left, -top);
}

Value pilTranspose(const Value& image, PilTranspose method) {
    switch (method) {
    case PilTranspose::FlipLeftRight: return image.flipped(1).copied();
    case PilTranspose::FlipTopBottom: return image.flipped(0).copied();
    case PilTranspose::Rotate90: return withAxesSwapped(image.flipped(1));
    case PilTranspose::Rotate180: return image.flipped(0).flipped(1).copied();
    case PilTranspose::Rotate270: return withAxesSwapped(image.flipped(0));
    case PilTranspose::Transpose: return withAxesSwapped(image);
    case PilTranspose::Transverse: break;
    }
    return withAxesSwapped(image.flipped(0).flipped(1));
}

Value pilExpand(const Value& image, PilBorder border, const PilColour& fill) {
    // The canvas is a new image, which gets the palette but neither the transparency nor the orientation.
    ImageInfo info{.palette = image.info->palette};
    PilColour colour = fill;
    if (fill.forPalette && info.palette) {
        const std::optional<int> index = indexInPalette(*info.palette, *fill.forPalette);
        if (!index)
            throw PythonError("ValueError", "the palette cannot take the fill colour; give an index instead");
        colour = {{static_cast<double>(*index)}};
    }
    const auto side = [](Index width) { return wholePixels(static_cast<double>(width)); };
    const Value canvas = pilNew(image.mode, side(border.left) + pilWidth(image) + side(border.right),
                                side(border.top) + pilHeight(image) + side(border.bottom), colour);
    return withInfo(onCanvas(image, canvas, border.left, border.top), std::move(info));
}

Value pilPaste(const Value& target, const Value& source, Index left, Index top, const Value* mask) {
    const Value converted = pilConvert(source, target.mode);
    Array part = converted.array;
    if (mask != nullptr) {
        if (pilWidth(*mask) != pilWidth(source) || pilHeight(*mask) != pilHeight(source))
            throw PythonError("ValueError", "the mask must have the size of what is pasted");
        part = blendedByMask(overlaid(part, target.array, -left, -top), part, *mask);
    }
    const Array pixels = overlaid(target.array, part, left, top);
    if (target.meaning.source != Source::None || source.meaning.source == Source::None)
        return withPixels(target, pixels);
    // A blank canvas now shows the picture that was pasted.
    const PixelMap shift = {.x0 = static_cast<double>(-left), .y0 = static_cast<double>(-top)};
    return withInfo(withMovedPixels(converted, pixels, shift), *target.info);
}

} // namespace rangelens
