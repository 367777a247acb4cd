#include "core/ops/pillow/convert.h"

#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/array/pointwise.h"
#include "core/array/table.h"
#include "core/ops/pillow/colour_spaces.h"
#include "core/ops/pillow/pixels.h"
#include "core/ops/pillow/quantise.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isRgbMode(Mode mode) {
    return mode == Mode::RGB || mode == Mode::RGBA || mode == Mode::RGBX;
}

bool isOtherColourSpace(Mode mode) {
    return mode == Mode::CMYK || mode == Mode::YCbCr || mode == Mode::HSV;
}

Array opaqueLike(const Array& pixels) {
    return Array::filled(255, {pixels.dim(0), pixels.dim(1)}, DType::UInt8);
}

/// What each grey becomes in a mode of several bands.
Array greyRampIn(Mode mode) {
    const Array& ramp = everyValueOf(DType::UInt8);
    const auto constant = [](double value) { return Array::filled(value, {1, 256}, DType::UInt8); };
    const Array grey = ramp.withNewAxis(0);
    switch (mode) {
    case Mode::LA:
    case Mode::PA: return stackBands({grey, constant(255)}).selected(0, 0);
    case Mode::CMYK:
        return stackBands({constant(0), constant(0), constant(0), apply(Unary::Invert, grey)}).selected(0, 0);
    case Mode::YCbCr: return stackBands({grey, constant(128), constant(128)}).selected(0, 0);
    case Mode::HSV: return stackBands({constant(0), constant(0), grey}).selected(0, 0);
    default: return stackBands({grey, grey, grey, constant(255)}).selected(0, 0);
    }
}

Array greyPixelsIn(const Array& grey, Mode mode, bool dither) {
    if (mode == Mode::Bilevel)
        return dither ? ditherToBilevel(grey) : combine(Binary::GreaterOrEqual, grey, 128);
    if (bandCount(mode) == 1)
        return cast(grey, dtypeOfMode(mode));
    return mode == Mode::RGB ? stackBands({grey, grey, grey}) : lookUp(grey, greyRampIn(mode));
}

/// The pixels in mode L, for a mode without colour. Larger numbers are clipped, not scaled.
Array greyOf(const Value& image) {
    if (image.mode == Mode::L || image.mode == Mode::LA)
        return image.mode == Mode::L ? image.array : image.array.selected(2, 0);
    if (image.mode == Mode::Bilevel)
        return mapEach<std::uint8_t>(image.array, [](int bit) { return clippedByte(bit * 255); });
    if (image.mode == Mode::F)
        return mapEach<float>(image.array,
                              [](float value) { return clippedByte(truncated<int>(std::min(value, 255.0F))); });
    return mapEach<int>(image.array, [](int value) { return clippedByte(value); });
}

Array fromGreyMode(const Value& image, Mode mode, bool dither) {
    const bool isWide = byteSize(image.dtype()) > 1;
    if (isWide && (mode == Mode::I || mode == Mode::F))
        return cast(image.array, dtypeOfMode(mode));
    if (image.mode == Mode::I && isWordMode(mode))
        return mapEach<int>(image.array,
                            [](int value) { return static_cast<std::uint16_t>(std::clamp(value, 0, 65535)); });
    if (image.mode == Mode::LA && (mode == Mode::RGBA || mode == Mode::RGBX))
        return mapEachPixel<2>(image.array, [](const std::uint8_t* in) { return Rgba{in[0], in[0], in[0], in[1]}; });
    return greyPixelsIn(greyOf(image), mode, dither);
}

/// `pixels` are RGB, RGBX or RGBA, and `mode` has no palette.
Array rgbPixelsIn(const Array& pixels, bool hasAlpha, Mode mode, bool dither) {
    Array rgb = pixels.sliced(2, {0, 3});
    switch (mode) {
    case Mode::RGB: return rgb;
    case Mode::LA: return stackBands({fromRgb(pixels, Mode::L), hasAlpha ? pixels.selected(2, 3) : opaqueLike(pixels)});
    case Mode::Bilevel: return dither ? ditherToBilevel(rgb) : fromRgb(pixels, mode);
    case Mode::I:
    case Mode::I16:
    case Mode::I16B: return cast(fromRgb(pixels, Mode::L), dtypeOfMode(mode));
    default: return fromRgb(pixels, mode);
    }
}

/// 1x256x4. Indices beyond the palette's end are black.
Array paletteColours(const Value& image, bool withTransparency) {
    const std::vector<Rgba> colours = image.info->palette.value_or(Palette()).colours;
    const std::vector<int>& alphas = image.info->transparency;
    const bool hasOneIndex = transparentIndex(alphas).has_value();
    ArrayBuilder builder(DType::UInt8, {1, 256, 4});
    for (std::size_t index = 0; index < 256; ++index) {
        Rgba colour = index < colours.size() ? colours[index] : Rgba{0, 0, 0, 255};
        if (withTransparency && index < alphas.size() && !(hasOneIndex && alphas[index] != 0))
            colour[3] = clippedByte(alphas[index]);
        std::ranges::copy(colour, builder.data<std::uint8_t>() + index * 4);
    }
    return std::move(builder).finish();
}

Array fromPaletteMode(const Value& image, Mode mode) {
    if (image.mode == Mode::P && isWordMode(mode))
        throw PythonError("ValueError", "Pillow cannot convert mode P to {}; convert it to L first", nameOf(mode));
    Array indices = image.mode == Mode::P ? image.array : image.array.selected(2, 0);
    if (mode == Mode::P)
        return indices;
    const Array colours = paletteColours(image, image.mode == Mode::P && isAlphaMode(mode));
    const bool keepsAlpha = isAlphaMode(mode) || mode == Mode::RGBX;
    const Array table = mode == Mode::PA
                            ? stackBands({everyValueOf(DType::UInt8).withNewAxis(0), colours.selected(2, 3)})
                        : keepsAlpha && mode != Mode::LA ? colours
                                                         : rgbPixelsIn(colours, true, mode, false);
    Array pixels = lookUp(indices, table.selected(0, 0));
    if (image.mode == Mode::PA && keepsAlpha)
        return stackBands({pixels.sliced(2, {0, bandCount(mode) - 1}), image.array.selected(2, 1)});
    return pixels;
}

Array pixelsIn(const Value& image, Mode mode, bool dither) {
    if (isPaletteMode(image.mode))
        return fromPaletteMode(image, mode);
    if (image.mode == Mode::YCbCr && (mode == Mode::L || mode == Mode::LA))
        return greyPixelsIn(image.array.selected(2, 0), mode, dither);
    if (isOtherColourSpace(image.mode))
        return rgbPixelsIn(toRgb(image.array, image.mode), false, mode, dither);
    if (isRgbMode(image.mode))
        return rgbPixelsIn(image.array, image.mode == Mode::RGBA, mode, dither);
    return fromGreyMode(image, mode, dither);
}

Value withPalette(const Value& image, Palette palette) {
    ImageInfo info = *image.info;
    info.palette = std::move(palette);
    return withInfo(image, std::move(info));
}

Value indexedImage(const Value& image, const Quantised& quantised, Mode mode) {
    const Array& indices = quantised.indices;
    Value result = inMode(image, mode == Mode::P ? indices : stackBands({indices, opaqueLike(indices)}), mode);
    result.meaning.restart(255);
    return withPalette(result, quantised.palette);
}

Value colourToPalette(const Value& image, Mode mode, bool dither) {
    if (image.mode != Mode::RGBA)
        return indexedImage(image, toWebPalette(pixelsIn(image, Mode::RGB, false), dither), mode);
    if (mode == Mode::PA)
        throw Unsupported("converting RGBA to PA needs Pillow's median cut, which RangeLens does not reproduce");
    return pilQuantiseRgba(image, 256);
}

Palette greyPalette() {
    Palette palette;
    for (int grey = 0; grey < 256; ++grey)
        palette.colours.push_back({clippedByte(grey), clippedByte(grey), clippedByte(grey), 255});
    return palette;
}

void carryMeaning(const Value& image, Value& result) {
    Meaning& meaning = result.meaning;
    if (isPaletteMode(image.mode) && isPaletteMode(result.mode))
        return;
    if (result.mode == Mode::Bilevel)
        meaning.restart(1);
    else if (isPaletteMode(image.mode) || isOtherColourSpace(image.mode) || isOtherColourSpace(result.mode))
        meaning.restart(255);
    else if (image.mode == Mode::Bilevel)
        meaning.rescale(255);
    else if (isRgbMode(image.mode) && isRgbMode(result.mode))
        std::copy_n(image.meaning.channels.begin(), 3, meaning.channels.begin());
}

Value convertOpaque(const Value& image, Mode mode, bool dither) {
    if (isPaletteMode(mode) && (isRgbMode(image.mode) || isOtherColourSpace(image.mode)))
        return colourToPalette(image, mode, dither);
    Value result = inMode(image, pixelsIn(image, mode, dither), mode);
    carryMeaning(image, result);
    return isPaletteMode(mode) && !isPaletteMode(image.mode) ? withPalette(result, greyPalette()) : result;
}

/// The alpha that hides the one transparent colour. Pillow compares only the low byte of each number.
Array alphaOfColourKey(const Value& image) {
    std::vector<int> numbers = image.info->transparency;
    numbers.resize(3);
    const Rgba key = {clippedByte(numbers[0] & 255), clippedByte(numbers[1] & 255), clippedByte(numbers[2] & 255)};
    if (image.mode != Mode::RGB)
        return mapEach<std::uint8_t>(greyOf(image),
                                     [key](int grey) { return clippedByte(std::cmp_equal(grey, key[0]) ? 0 : 255); });
    return mapEachPixel<3>(image.array, [key](const std::uint8_t* in) {
        return std::array{clippedByte(in[0] == key[0] && in[1] == key[1] && in[2] == key[2] ? 0 : 255)};
    });
}

/// Takes the transparent colour along among modes L, RGB and P.
void convertColourKey(const Value& image, Mode mode, ImageInfo& info) {
    std::vector<int> key = image.info->transparency;
    info.transparency.clear();
    if (image.mode == Mode::P) {
        const std::optional<int> index = transparentIndex(key);
        if (!index)
            return;
        key = {*index};
    }
    key.resize(bandCount(image.mode));
    std::vector<std::int64_t> bands(key.size());
    std::ranges::transform(key, bands.begin(), clippedByte);
    const Value pixel = withPixels(image, Array::ofIntegers(bands, pilShape(image.mode, 1, 1), DType::UInt8));
    for (const double band : pixelsIn(pixel, mode == Mode::P ? Mode::RGB : mode, false).toDoubles())
        info.transparency.push_back(static_cast<int>(band));
    if (mode != Mode::P || !info.palette)
        return;
    const std::vector<int>& rgb = info.transparency;
    const Rgba colour = {clippedByte(rgb[0]), clippedByte(rgb[1]), clippedByte(rgb[2]), 255};
    info.transparency.assign(indexInPalette(*info.palette, colour).value_or(0), 255);
    info.transparency.push_back(0);
}

Value withTransparencyOf(const Value& image, Value result) {
    const Mode from = image.mode;
    const Mode to = result.mode;
    const auto keepsKey = [](Mode mode) { return mode == Mode::L || mode == Mode::RGB || mode == Mode::P; };
    const bool hasKey =
        from == Mode::Bilevel || from == Mode::L || from == Mode::I || from == Mode::I16 || from == Mode::RGB;
    ImageInfo info = *result.info;
    if (hasKey && blendsPremultiplied(to)) {
        const Array alpha = alphaOfColourKey(image);
        Array colour = result.array.sliced(2, {0, bandCount(to) - 1});
        // Pillow leaves a transparent pixel's red where its grey belongs.
        if (from == Mode::RGB && to == Mode::LA)
            colour = choose(cast(alpha, DType::Bool).reshaped(colour.shape()), colour, image.array.sliced(2, {0, 1}),
                            DType::UInt8);
        result.array = stackBands({colour, alpha});
        info.transparency.clear();
    } else if (keepsKey(from) && keepsKey(to)) {
        convertColourKey(image, to, info);
    } else if (from == Mode::P && isAlphaMode(to)) {
        info.transparency.clear();
    }
    return withInfo(std::move(result), std::move(info));
}

} // namespace

Value pilConvert(const Value& image, Mode mode, bool dither) {
    if (mode == image.mode)
        return pilCopy(image);
    if (mode == Mode::LAB || image.mode == Mode::LAB)
        throw Unsupported("converting to or from LAB needs colour management, which RangeLens does not reproduce");
    Value result = convertOpaque(image, mode, dither);
    return image.info->transparency.empty() ? result : withTransparencyOf(image, std::move(result));
}

Value pilQuantiseRgba(const Value& image, Index colours) {
    if (colours < 1 || colours > 256)
        throw PythonError("ValueError", "a palette has 1 to 256 colours, not {}", colours);
    return indexedImage(image, toOctreePalette(image.array, static_cast<int>(colours)), Mode::P);
}

} // namespace rangelens
