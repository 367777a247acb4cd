#include "core/ops/torchvision/tensor_colour.h"

#include "core/array/fused.h"
#include "core/array/parallel.h"
#include "core/array/pointwise.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/torch/planes.h"
#include "core/ops/torchvision/convert_dtype.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

Array timesNumber(const Array& array, const Object& factor) {
    return torchBinary(Binary::Multiply, Value::tensor(array), factor).array;
}

/// `sum + weight * other`. v1 rounds the product, and v2 does not.
Array plusWeighted(const Array& sum, const Array& other, double weight, Api api) {
    const DType dtype = sum.dtype();
    if (api == Api::V1)
        return combine(Binary::Add, sum, timesNumber(other, weight), dtype);
    if (dtype == DType::Float64)
        return mapEach<double>(sum, other, [weight](double a, double b) { return std::fma(b, weight, a); });
    const auto rounded = static_cast<float>(Array::filled(weight, {1}, dtype).toDoubles().front());
    return cast(mapEach<float>(sum, other, [rounded](float a, float b) { return std::fma(b, rounded, a); }), dtype);
}

Array clampedToWhite(const Array& values, DType dtype) {
    const auto level = [&](double number) { return Array::filled(number, {}, values.dtype()); };
    return cast(combineInTurn(values, {{Binary::Maximum, level(0)}, {Binary::Minimum, level(whiteOfTensor(dtype))}},
                              values.dtype()),
                dtype);
}

Array blendedWith(const Value& tensor, const Array& other, double factor, Api api) {
    return clampedToWhite(plusWeighted(timesNumber(tensor.array, factor), other, 1 - factor, api), tensor.dtype());
}

/// The grey that contrast and saturation blend with, which for integers is whole.
Array greyToBlend(const Value& tensor, Api api) {
    if (tensor.array.dim(-3) == 1)
        return tensor.array;
    const Array luma = lumaOf(tensor, api);
    return api == Api::V1 || isFloat(tensor.dtype()) ? cast(luma, tensor.dtype()) : apply(Unary::Floor, luma);
}

double meanOfPlane(const Array& plane) {
    const Scan scan(plane);
    std::vector<double> sums(scan.parts());
    scan.run(DType::Float64, [&](Index part, const void* values, Index count) {
        sums[part] += std::reduce(static_cast<const double*>(values), static_cast<const double*>(values) + count);
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(plane.size());
}

/// Each channel runs through the same six levels, two sectors behind the one before.
inline float levelInSector(float sector, float behind, float low, float rising, float high, float falling) {
    const float phase = sector < behind ? sector - behind + 6 : sector - behind;
    return phase == 1 ? falling : phase == 4 ? rising : phase == 2 || phase == 3 ? low : high;
}

/// Turns the hue of `count` pixels, whose channels lie `stride` apart.
RANGELENS_VECTORISED void turnHues(const float* in, float* __restrict out, Index count, Index stride, float shift,
                                   bool isV1) {
    for (Index i = 0; i < count; ++i) {
        const float red = in[i];
        const float green = in[stride + i];
        const float blue = in[2 * stride + i];
        const float value = std::max({red, green, blue});
        const float chroma = value - std::min({red, green, blue});
        const float saturation = chroma / (chroma == 0 ? 1 : value);
        const auto lack = [&](float channel) { return (value - channel) / (chroma == 0 ? 1 : chroma); };
        const float sixths = value == red     ? lack(blue) - lack(green)
                             : value == green ? 2 + lack(red) - lack(blue)
                                              : 4 + lack(green) - lack(red);
        const auto wrapped = [](float turns) { return turns - std::floor(turns); };
        const float turned = 6 * wrapped(wrapped((isV1 ? sixths / 6 : sixths * (1.0F / 6)) + 1) + shift);
        const float sector = std::floor(turned);
        const float along = turned - sector;
        const auto level = [&](float share) { return std::clamp(value * share, 0.0F, 1.0F); };
        const float low = level(1 - saturation);
        const float falling = level(1 - saturation * along);
        const float rising = level(isV1 ? 1 - saturation * (1 - along) : saturation * along + (1 - saturation));
        const auto channel = [&](float behind) { return levelInSector(sector, behind, low, rising, value, falling); };
        out[i] = channel(0);
        out[stride + i] = channel(2);
        out[2 * stride + i] = channel(4);
    }
}

} // namespace

Array lumaOf(const Value& tensor, Api api) {
    const auto channel = [&](Index index) { return tensor.array.sliced(tensor.ndim() - 3, {index, 1}); };
    return plusWeighted(plusWeighted(timesNumber(channel(0), 0.2989), channel(1), 0.587, api), channel(2), 0.114, api);
}

Array tensorBrightness(const Value& tensor, const Object& factor, Api api) {
    return clampedToWhite(timesNumber(tensor.array, api == Api::V1 ? Object(factor.toNumber()) : factor),
                          tensor.dtype());
}

Array tensorContrast(const Value& tensor, double factor, Api api) {
    const Array grey = greyToBlend(tensor, api);
    std::vector<double> means(planeCount(grey));
    for (Index i = 0; i < std::ssize(means); ++i)
        means[i] = meanOfPlane(planeOf(grey, i));
    const DType dtype = isFloat(tensor.dtype()) ? tensor.dtype() : DType::Float32;
    return blendedWith(tensor, Array::of(means, withPlaneSize(grey.shape(), 1, 1), dtype), factor, api);
}

Array tensorSaturation(const Value& tensor, double factor, Api api) {
    return blendedWith(tensor, greyToBlend(tensor, api), factor, api);
}

Array tensorHue(const Value& tensor, double shift, Api api) {
    const Array floats = convertImageDtype(tensor, DType::Float32, api).array.contiguous();
    ArrayBuilder turned(DType::Float32, tensor.shape());
    const Index pixels = floats.dim(-2) * floats.dim(-1);
    for (Index start = 0; start < floats.size(); start += 3 * pixels)
        parallelFor(pixels, 1 << 14, [&](Index begin, Index end) {
            turnHues(floats.data<float>() + start + begin, turned.data<float>() + start + begin, end - begin, pixels,
                     static_cast<float>(shift), api == Api::V1);
        });
    return convertImageDtype(tensor.withValues(std::move(turned).finish()), tensor.dtype(), api).array;
}

} // namespace rangelens
