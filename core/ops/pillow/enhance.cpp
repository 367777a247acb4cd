#include "core/ops/pillow/enhance.h"

#include "core/array/error.h"
#include "core/array/pointwise.h"
#include "core/array/table.h"
#include "core/ops/pillow/convert.h"
#include "core/ops/pillow/pixels.h"

#include <cmath>

namespace rangelens {
namespace {

void checkBlendable(const Value& image) {
    if (image.dtype() != DType::UInt8 || isPaletteMode(image.mode))
        throw PythonError("ValueError",
                          "Pillow cannot blend or enhance an image of mode {}; convert it to L or RGB first",
                          nameOf(image.mode));
}

Array blendBytes(const Array& first, const Array& second, double alpha) {
    return mapEach<std::uint8_t>(first, second, [share = static_cast<float>(alpha)](int from, int to) {
        const float value = static_cast<float>(from) + share * static_cast<float>(to - from);
        return clippedByte(truncated<int>(std::min(value, 255.0F)));
    });
}

/// Blends from one colour, given as a pixel, towards the image. Alpha stays as it is.
Value blendFromColour(const Value& image, const Array& colour, double factor) {
    if (image.mode == Mode::LAB)
        throw Unsupported("enhancing an image of mode LAB is not supported");
    const Array ramp = everyValueOf(DType::UInt8).reshaped({1, 256, 1});
    const Index bands = bandCount(image.mode);
    Array table = blendBytes(colour.reshaped({1, 1, bands}), ramp, factor);
    if (isAlphaMode(image.mode))
        table = stackBands({table.sliced(2, {0, bands - 1}), ramp});
    return withInfo(withPixels(image, lookUp(image.array, table.selected(0, 0))), {});
}

double meanGrey(const Value& image) {
    if (image.array.size() == 0)
        return 0;
    const Array grey = pilConvert(image, Mode::L).array;
    double sum = 0;
    for (const Tally& counted : tally(grey, std::nullopt).value_or(std::vector<Tally>{}))
        for (std::size_t i = 0; i < counted.values.size(); ++i)
            sum += counted.values[i] * static_cast<double>(counted.counts[i]);
    return sum / static_cast<double>(grey.size());
}

} // namespace

Value pilBlend(const Value& first, const Value& second, double alpha) {
    checkBlendable(first);
    checkBlendable(second);
    if (first.shape() != second.shape())
        throw PythonError("ValueError", "the images to blend must have the same size and number of bands");
    if (static_cast<float>(alpha) == 1)
        return withInfo(second.copied(), *first.info);
    Value result = withPixels(first, blendBytes(first.array.contiguous(), second.array.contiguous(), alpha));
    if (first.meaning.source == Source::None)
        result.meaning = second.meaning;
    return result;
}

Value pilBrightness(const Value& image, double factor) {
    checkBlendable(image);
    return blendFromColour(image, Array::filled(0, {bandCount(image.mode)}, DType::UInt8), factor);
}

Value pilContrast(const Value& image, double factor) {
    checkBlendable(image);
    const Value grey = Value::pil(Array::filled(std::floor(meanGrey(image) + 0.5), {1, 1}, DType::UInt8), Mode::L);
    return blendFromColour(image, pilConvert(grey, image.mode).array, factor);
}

Value pilSaturation(const Value& image, double factor) {
    checkBlendable(image);
    const Value grey = pilConvert(pilConvert(image, isAlphaMode(image.mode) ? Mode::LA : Mode::L), image.mode);
    return withInfo(withPixels(image, blendBytes(grey.array, image.array, factor)), *grey.info);
}

} // namespace rangelens
