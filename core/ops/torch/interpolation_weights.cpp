#include "core/ops/torch/interpolation_weights.h"

#include "core/array/limits.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rangelens {
namespace {

template <class Real>
Real cubicWeight(Real distance, Real sharpness) {
    if (distance < 1)
        return std::fma(std::fma(sharpness + 2, distance, -(sharpness + 3)) * distance, distance, Real{1});
    const Real outer = std::fma(std::fma(sharpness, distance, -5 * sharpness), distance, 8 * sharpness);
    return distance < 2 ? std::fma(outer, distance, -4 * sharpness) : 0;
}

template <class Real>
Real filterWeight(const Resampling& how, Real offset) {
    const Real distance = std::abs(offset);
    if (how.mode == Interpolation::Bilinear)
        return std::max<Real>(1 - distance, 0);
    if (how.mode == Interpolation::Bicubic)
        return cubicWeight<Real>(distance, how.antialias ? -0.5 : -0.75);
    const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(x * std::numbers::pi) / (x * std::numbers::pi); };
    return distance < 3 ? static_cast<Real>(sinc(distance) * sinc(distance / 3.0)) : 0;
}

int filterRadius(Interpolation mode) {
    return mode == Interpolation::Bilinear ? 1 : mode == Interpolation::Bicubic ? 2 : 3;
}

ResampleWeights emptyWeights(Index size, Index stride) {
    checkAllocation(DType::Float64, {size, stride + 2});
    return {std::vector<Index>(size), std::vector<Index>(size), stride, std::vector<double>(size * stride)};
}

/// The filter widens when shrinking, and is cut off at the edges.
template <class Real>
ResampleWeights antialiasedWeights(Index length, Index size, Real step, const Resampling& how) {
    const Real widening = std::max<Real>(step, 1);
    const Real support = static_cast<Real>(filterRadius(how.mode)) * widening;
    ResampleWeights weights = emptyWeights(size, 2 * static_cast<Index>(std::ceil(support)) + 1);
    for (Index i = 0; i < size; ++i) {
        const auto centre = static_cast<Real>(step * (static_cast<double>(i) + 0.5));
        const Index first = std::clamp<Index>(static_cast<Index>(std::floor(centre - support + 0.5)), 0, length - 1);
        const Index end = std::min(static_cast<Index>(std::floor(centre + support + 0.5)), length);
        weights.first[i] = first;
        weights.count[i] = std::clamp<Index>(end - first, 1, weights.stride);
        double* row = &weights.coefficients[i * weights.stride];
        Real total = 0;
        for (Index j = 0; j < weights.count[i]; ++j) {
            row[j] =
                filterWeight(how, static_cast<Real>((static_cast<Real>(first + j) - centre + 0.5) * (1 / widening)));
            total += static_cast<Real>(row[j]);
        }
        for (Index j = 0; total != 0 && j < weights.count[i]; ++j)
            row[j] = static_cast<Real>(row[j]) / total;
    }
    return weights;
}

/// The filter keeps its width, and what falls beyond an edge goes to the outermost value.
template <class Real>
ResampleWeights plainWeights(Index length, Index size, Real step, const Resampling& how) {
    const Index radius = filterRadius(how.mode);
    ResampleWeights weights = emptyWeights(size, 2 * radius);
    for (Index i = 0; i < size; ++i) {
        const auto index = static_cast<Real>(i);
        Real position = how.alignCorners ? step * index : std::fma(step, index + Real{0.5}, Real{-0.5});
        if (how.mode == Interpolation::Bilinear)
            position = std::max<Real>(position, 0);
        const Index below = std::min(static_cast<Index>(std::floor(position)), length - 1);
        const Real fraction = std::clamp<Real>(position - static_cast<Real>(below), 0, 1);
        const auto inside = [&](Index tap) { return std::clamp<Index>(below + tap, 0, length - 1); };
        weights.first[i] = inside(1 - radius);
        weights.count[i] = inside(radius) - weights.first[i] + 1;
        for (Index tap = 1 - radius; tap <= radius; ++tap)
            weights.coefficients[i * weights.stride + inside(tap) - weights.first[i]] +=
                filterWeight(how, static_cast<Real>(tap) - fraction);
    }
    return weights;
}

/// The mean of all the values that an output touches, however little.
ResampleWeights areaWeights(Index length, Index size) {
    ResampleWeights weights = emptyWeights(size, length / size + 2);
    for (Index i = 0; i < size; ++i) {
        weights.first[i] = i * length / size;
        weights.count[i] = ((i + 1) * length + size - 1) / size - weights.first[i];
        std::fill_n(&weights.coefficients[i * weights.stride], weights.count[i],
                    1 / static_cast<double>(weights.count[i]));
    }
    return weights;
}

} // namespace

double samplingStep(Index length, Stretch stretch, bool alignCorners) {
    if (alignCorners)
        return stretch.size > 1 ? static_cast<double>(length - 1) / static_cast<double>(stretch.size - 1) : 0;
    return stretch.factor ? 1 / *stretch.factor : static_cast<double>(length) / static_cast<double>(stretch.size);
}

ResampleWeights torchWeights(Index length, Stretch stretch, const Resampling& how, DType precision) {
    // Only plain bicubic heeds a factor that leaves the size as it is.
    const bool heedsFactor = stretch.factor && how.mode == Interpolation::Bicubic && !how.antialias;
    if (how.mode == Interpolation::Area || (length == stretch.size && !heedsFactor))
        return areaWeights(length, stretch.size);
    const auto weightsFor = [&](auto step) {
        return how.antialias ? antialiasedWeights(length, stretch.size, step, how)
                             : plainWeights(length, stretch.size, step, how);
    };
    const double step = samplingStep(length, stretch, how.alignCorners);
    return precision == DType::Float32 ? weightsFor(static_cast<float>(step)) : weightsFor(step);
}

int fixedPointBits(const ResampleWeights& weights) {
    const double largest = *std::ranges::max_element(weights.coefficients);
    int bits = 0;
    while (bits < pilPrecision && std::ldexp(largest, bits + 1) + 0.5 < 0x1p15)
        ++bits;
    return bits;
}

} // namespace rangelens
