#pragma once

#include "core/array/array.h"

#include <cstdint>
#include <vector>

/// Separable resampling, one axis at a time. Pillow resizes this way, and torch's antialiased kernels follow it.
namespace rangelens {

/// Pillow's numbers for its filters.
enum class PilFilter : std::uint8_t { Nearest, Lanczos, Bilinear, Bicubic, Box, Hamming };

/// Output position `i` is the sum of `count[i]` inputs from `first[i]` on, times the coefficients from `i * stride` on.
struct ResampleWeights {
    std::vector<Index> first;
    std::vector<Index> count;
    Index stride = 0;
    std::vector<double> coefficients;

    Index size() const { return std::ssize(first); }
};

/// How far the filter reaches to each side, in pixels, before it is widened for shrinking.
double pilSupport(PilFilter filter);
/// Pillow's weights for stretching `start` to `end` of an axis of `inputSize` over `outputSize` positions.
ResampleWeights pilWeights(PilFilter filter, Index inputSize, float start, float end, Index outputSize);

/// The bits after the point in Pillow's 8-bit passes.
constexpr int pilPrecision = 22;

/// One pass over uint8, along any axis. Coefficients are rounded half away from zero to `precision` bits after the
/// point, 22 at most, and each sum is rounded and clipped. Interleaved channels and planes are both fast.
Array resampleBytes(const Array& bytes, int axis, const ResampleWeights& weights, int precision);
/// One pass over uint16, int32 or float32, summed in double and stored as Pillow stores it.
Array resampleWide(const Array& values, int axis, const ResampleWeights& weights);

} // namespace rangelens
