#include "core/array/limits.h"
#include "core/ops/pillow/resample.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rangelens {
namespace {

double normalisedSinc(double x) {
    const double angle = x * std::numbers::pi;
    return x == 0 ? 1 : std::sin(angle) / angle;
}

double filterValue(PilFilter filter, double x) {
    const double distance = std::abs(x);
    switch (filter) {
    case PilFilter::Bilinear: return std::max(1 - distance, 0.0);
    case PilFilter::Bicubic:
        if (distance < 1)
            return (1.5 * distance - 2.5) * distance * distance + 1;
        return distance < 2 ? (((distance - 5) * distance + 8) * distance - 4) * -0.5 : 0;
    case PilFilter::Hamming:
        if (distance == 0 || distance >= 1)
            return distance == 0 ? 1 : 0;
        // Pillow has these two constants in float32.
        return normalisedSinc(distance) * (0.54F + 0.46F * std::cos(distance * std::numbers::pi));
    case PilFilter::Lanczos: return x >= -3 && x < 3 ? normalisedSinc(x) * normalisedSinc(x / 3) : 0;
    default: return x > -0.5 && x <= 0.5 ? 1 : 0;
    }
}

} // namespace

double pilSupport(PilFilter filter) {
    switch (filter) {
    case PilFilter::Bilinear:
    case PilFilter::Hamming: return 1;
    case PilFilter::Bicubic: return 2;
    case PilFilter::Lanczos: return 3;
    default: return 0.5;
    }
}

ResampleWeights pilWeights(PilFilter filter, Index inputSize, float start, float end, Index outputSize) {
    const double scale = static_cast<double>(end - start) / static_cast<double>(outputSize);
    const double widening = std::max(scale, 1.0);
    const double narrowing = 1 / widening;
    const double support = pilSupport(filter) * widening;
    ResampleWeights weights{.stride = static_cast<Index>(std::ceil(support)) * 2 + 1};
    checkAllocation(DType::Float64, {outputSize, weights.stride + 2});
    weights.coefficients.resize(outputSize * weights.stride);
    for (Index i = 0; i < outputSize; ++i) {
        const double centre = start + (static_cast<double>(i) + 0.5) * scale;
        const auto rounded = [&](double position) {
            return std::clamp(static_cast<Index>(std::floor(position + 0.5)), Index{0}, inputSize);
        };
        const Index first = rounded(centre - support);
        const Index count = rounded(centre + support) - first;
        double* row = weights.coefficients.data() + i * weights.stride;
        double total = 0;
        for (Index tap = 0; tap < count; ++tap) {
            row[tap] = filterValue(filter, (static_cast<double>(first + tap) - centre + 0.5) * narrowing);
            total += row[tap];
        }
        for (Index tap = 0; tap < count && total != 0; ++tap)
            row[tap] /= total;
        weights.first.push_back(first);
        weights.count.push_back(count);
    }
    return weights;
}

} // namespace rangelens
