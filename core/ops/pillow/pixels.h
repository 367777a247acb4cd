#pragma once

#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/value.h"

#include <algorithm>

/// What Pillow's kernels have in common.
namespace rangelens {

inline Index pilWidth(const Value& image) {
    return image.array.dim(1);
}
inline Index pilHeight(const Value& image) {
    return image.array.dim(0);
}
Shape pilShape(Mode mode, Index width, Index height);

constexpr bool isPaletteMode(Mode mode) {
    return mode == Mode::P || mode == Mode::PA;
}
constexpr bool isWordMode(Mode mode) {
    return mode == Mode::I16 || mode == Mode::I16B;
}
constexpr bool isAlphaMode(Mode mode) {
    return mode == Mode::LA || mode == Mode::PA || mode == Mode::RGBA;
}
/// Pillow weights these modes' colours by their alpha while it blends pixels.
constexpr bool blendsPremultiplied(Mode mode) {
    return mode == Mode::LA || mode == Mode::RGBA;
}

/// A new image with this one's mode, meaning and info.
Value withPixels(const Value& image, Array pixels);
/// As `withPixels`, where `toOld` leads from a position among the new pixels to one among the old.
Value withMovedPixels(const Value& image, Array pixels, const PixelMap& toOld);
Value withInfo(Value image, ImageInfo info);
/// `image.copy()`, which costs nothing. Its `info` is its own, which tells it from the image that was opened.
Value pilCopy(const Value& image);
/// A new image in another mode. Its bands get that mode's names, and the gain that the old colour bands share.
Value inMode(const Value& image, Array pixels, Mode mode);

/// The index that `transparency` singles out, unless it makes several, or one partly, transparent.
std::optional<int> transparentIndex(const std::vector<int>& transparency);
/// The colour's index, after adding it if it is new. Empty if the palette is full or cannot hold its alpha.
std::optional<int> indexInPalette(Palette& palette, Rgba colour);

/// `background` with `part` laid over it at (left, top), as far as it fits.
Array overlaid(const Array& background, const Array& part, Index left, Index top);
/// Joins HxW arrays into one of HxWxC.
Array stackBands(const std::vector<Array>& bands);
/// `table` is 256 values, or 256xC: a column for each band of the result. The result stays on tables.
Array lookUp(const Array& bytes, const Array& table);
/// The 16-bit values that Pillow sees when it takes an image's bytes for little-endian. It is its own inverse.
Array asLittleEndian(const Array& pixels, Mode mode);
Array premultiplied(const Array& pixels);
Array unpremultiplied(const Array& pixels);

constexpr std::uint8_t clippedByte(int value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
}

/// `product / 255`, rounded.
constexpr int over255(int product) {
    return (product + 128 + ((product + 128) >> 8)) >> 8;
}

template <int Bands, class Out, class Function>
RANGELENS_VECTORISED void pixelLoop(const std::uint8_t* __restrict in, Out* __restrict out, Index count,
                                    Function function) {
    for (Index i = 0; i < count; ++i) {
        const auto pixel = function(in + i * Bands);
#pragma GCC unroll 4
        for (std::size_t band = 0; band < pixel.size(); ++band)
            out[i * pixel.size() + band] = pixel[band];
    }
}

/// `function` takes a pointer to the `Bands` bytes of a pixel, and gives a std::array of the new pixel's bands.
template <int Bands, class Function>
Array mapEachPixel(const Array& pixels, Function function) {
    using Pixel = decltype(function(nullptr));
    using Out = typename Pixel::value_type;
    constexpr Index bands = std::tuple_size_v<Pixel>;
    const Array source = pixels.contiguous();
    Shape shape = {pixels.dim(0), pixels.dim(1)};
    const Index count = elementCount(shape);
    if (bands > 1)
        shape.push_back(bands);
    ArrayBuilder builder(dtypeOf<Out>, shape);
    parallelFor(count, 1 << 17, [&](Index first, Index last) {
        pixelLoop<Bands>(source.data<std::uint8_t>() + first * Bands, builder.data<Out>() + first * bands, last - first,
                         function);
    });
    return std::move(builder).finish();
}

} // namespace rangelens
