#include "core/ops/pillow/resample.h"

#include "core/ops/pillow/pixels.h"
#include "core/ops/pillow/resample_avx2.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// One output of each of `Lanes` sums that do not depend on each other, so that the processor can overlap them.
template <int Lanes, class Sum, class T, class Finish>
[[gnu::always_inline]] inline void sumTaps(const T* in, Index laneStride, Index tapStride, const Sum* coefficients,
                                           Index count, T* out, Index outStride, Finish finish) {
    std::array<Sum, Lanes> sums{};
    for (Index tap = 0; tap < count; ++tap)
#pragma GCC unroll 16
        for (int lane = 0; lane < Lanes; ++lane)
            sums[lane] += in[tap * tapStride + lane * laneStride] * coefficients[tap];
    for (int lane = 0; lane < Lanes; ++lane)
        out[lane * outStride] = finish(sums[lane]);
}

constexpr int lanesAtOnce = 8;

/// Outputs `first` to `last` of up to `lanesAtOnce` consecutive outer positions.
template <class Sum, class T, class Finish>
RANGELENS_VECTORISED void sumBlock(const T* in, T* out, ResamplePass pass, const ResampleWeights& weights,
                                   const Sum* coefficients, Index first, Index last, Finish finish) {
    const Index inPlane = pass.length * pass.inner;
    const Index outPlane = weights.size() * pass.inner;
    for (Index i = first; i < last; ++i) {
        const Sum* taps = coefficients + i * weights.stride;
        const Index count = weights.count[i];
        const T* source = in + weights.first[i] * pass.inner;
        T* target = out + i * pass.inner;
        if (pass.inner == 1 && pass.outer == lanesAtOnce) {
            sumTaps<lanesAtOnce>(source, inPlane, 1, taps, count, target, outPlane, finish);
            continue;
        }
        for (Index plane = 0; plane < pass.outer; ++plane, source += inPlane, target += outPlane) {
            Index x = 0;
            for (; x + 16 <= pass.inner; x += 16)
                sumTaps<16>(source + x, 1, pass.inner, taps, count, target + x, 1, finish);
            for (; x < pass.inner; ++x)
                sumTaps<1>(source + x, 1, pass.inner, taps, count, target + x, 1, finish);
        }
    }
}

template <class Sum, class T, class Finish>
void resamplePlainly(const T* in, T* out, ResamplePass pass, const ResampleWeights& weights, const Sum* coefficients,
                     Finish finish) {
    const Index size = weights.size();
    const Index blocks = (pass.outer + lanesAtOnce - 1) / lanesAtOnce;
    parallelFor(blocks * size, 1 + (1 << 16) / (pass.inner * weights.stride + 1), [&](Index first, Index last) {
        for (Index block = first / size; block * size < last; ++block) {
            const Index outer = block * lanesAtOnce;
            sumBlock(in + outer * pass.length * pass.inner, out + outer * size * pass.inner,
                     {std::min<Index>(lanesAtOnce, pass.outer - outer), pass.length, pass.inner}, weights, coefficients,
                     std::max<Index>(first - block * size, 0), std::min(last - block * size, size), finish);
        }
    });
}

/// Leaves one position of each other axis along which the values repeat, as those of grey in RGB do.
Array withoutRepeats(Array array, int keptAxis) {
    for (int axis = 0; axis < array.ndim(); ++axis) {
        const bool varies =
            array.stored().layout.movesAlong(axis) || (array.isTabled() && array.table().layout.movesAlong(axis));
        if (axis != keptAxis && !varies && array.dim(axis) > 1)
            array = array.sliced(axis, {0, 1});
    }
    return array;
}

/// Runs `kernel(in, out, pass)` on the array in the order that its memory already has.
template <class T, class Kernel>
Array runPass(const Array& array, int axis, Index size, Kernel kernel) {
    const Array distinct = withoutRepeats(array, axis);
    const std::vector<int> order = distinct.stored().layout.memoryOrder();
    std::vector<int> inverse(order.size());
    for (int position = 0; position < array.ndim(); ++position)
        inverse[order[position]] = position;
    const Array source = distinct.permuted(order).contiguous();
    Shape shape = source.shape();
    const auto middle = shape.begin() + inverse[axis];
    const ResamplePass pass = {elementCount({shape.begin(), middle}), *middle, elementCount({middle + 1, shape.end()})};
    *middle = size;
    ArrayBuilder builder(array.dtype(), shape);
    if (elementCount(shape) > 0)
        kernel(source.data<T>(), builder.data<T>(), pass);
    Shape full = array.shape();
    full[axis] = size;
    return std::move(builder).finish().permuted(inverse).broadcastTo(full);
}

std::int32_t roundedAwayFromZero(double value) {
    return truncated<std::int32_t>(value + std::copysign(0.5, value));
}

template <class T, class Finish>
Array resampleInDouble(const Array& values, int axis, const ResampleWeights& weights, Finish finish) {
    return runPass<T>(values, axis, weights.size(), [&](const T* in, T* out, ResamplePass pass) {
        resamplePlainly(in, out, pass, weights, weights.coefficients.data(), finish);
    });
}

} // namespace

Array resampleBytes(const Array& bytes, int axis, const ResampleWeights& weights, int precision) {
    std::vector<std::int32_t> fixed(weights.coefficients.size());
    std::ranges::transform(weights.coefficients, fixed.begin(),
                           [&](double coefficient) { return roundedAwayFromZero(coefficient * (1 << precision)); });
    const auto finish = [precision](int sum) { return clippedByte((sum + ((1 << precision) >> 1)) >> precision); };
    return runPass<std::uint8_t>(bytes, axis, weights.size(), [&](const auto* in, auto* out, ResamplePass pass) {
        if (!resampleWithAvx2(in, out, pass, weights, fixed, precision))
            resamplePlainly(in, out, pass, weights, fixed.data(), finish);
    });
}

Array resampleWide(const Array& values, int axis, const ResampleWeights& weights) {
    if (values.dtype() == DType::Float32)
        return resampleInDouble<float>(values, axis, weights, [](double sum) { return static_cast<float>(sum); });
    if (values.dtype() == DType::Int32)
        return resampleInDouble<std::int32_t>(values, axis, weights,
                                              [](double sum) { return roundedAwayFromZero(sum); });
    return resampleInDouble<std::uint16_t>(values, axis, weights, [](double sum) {
        return static_cast<std::uint16_t>(std::clamp(roundedAwayFromZero(sum), 0, 65535));
    });
}

} // namespace rangelens
