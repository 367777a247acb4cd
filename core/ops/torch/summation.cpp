#include "core/array/arithmetic.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/reduction.h"

#include <algorithm>
#include <array>
#include <bit>

// torch's order of adding, on one thread with AVX2.
namespace rangelens {
namespace {

constexpr Index vectorBytes = 32;
constexpr Index interleaved = 4;

/// Adds `load(0)` to `load(count - 1)` in blocks, and the blocks' sums in larger blocks, four levels deep.
template <class Real, class Load>
Real cascadeSum(Index count, const Load& load) {
    const auto magnitude =
        static_cast<Index>(std::bit_width(static_cast<std::uint64_t>(std::max<Index>(count, 2) - 1)));
    const Index bits = std::max<Index>(4, magnitude / 4);
    const Index block = Index{1} << bits;
    std::array<Real, 4> levels{};
    for (Index done = 1; done <= count; ++done) {
        levels[0] += load(done - 1);
        for (Index level = 0; level < 3 && ((done >> (level * bits)) & (block - 1)) == 0; ++level)
            levels[level + 1] += std::exchange(levels[level], 0);
    }
    return levels[0] + levels[1] + levels[2] + levels[3];
}

template <class Real, class Load>
Real interleavedSum(Index count, const Load& load) {
    std::array<Real, interleaved> sums{};
    for (Index part = 0; part < interleaved; ++part)
        sums[part] = cascadeSum<Real>(count / interleaved, [&](Index i) { return load(i * interleaved + part); });
    for (Index i = count / interleaved * interleaved; i < count; ++i)
        sums[0] += load(i);
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/// `width` values make a vector. One of half-precision values is first folded onto float32's lanes.
template <class Real>
Real vectorSum(const Real* values, Index count, Index width) {
    constexpr auto lanes = static_cast<Index>(vectorBytes / sizeof(Real));
    Real sum = 0;
    for (Index i = count / width * width; i < count; ++i)
        sum += values[i];
    for (Index lane = 0; lane < lanes; ++lane)
        sum += interleavedSum<Real>(count / width, [&](Index i) {
            const Real* first = values + i * width + lane;
            return width == lanes ? *first : *first + first[lanes];
        });
    return sum;
}

/// The two innermost loops. The first is along a folded axis.
struct SumPlan {
    Index length = 1;
    Index columns = 1;
    bool columnsAreFolded = false;
    /// The values of a vector, if vectors run along the first loop; else 0.
    Index width = 0;
    /// The columns that are summed side by side, each as a plain cascade.
    Index groupedColumns = 0;
};

SumPlan planSum(const Reduction& reduction, DType dtype) {
    const Layout rows = reduction.input.pythonLayout.permuted(reduction.rowOrder());
    const auto keptAxes = std::count(reduction.folds.begin(), reduction.folds.end(), false);
    const auto part = [&](Index first, Index last) {
        return Layout{{rows.shape.begin() + first, rows.shape.begin() + last},
                      {rows.strides.begin() + first, rows.strides.begin() + last}}
            .merged();
    };
    Layout loops = part(0, keptAxes);
    const Layout folded = part(keptAxes, rows.ndim());
    if (folded.ndim() == 0)
        return {};
    const bool columnsAreFolded = folded.ndim() > 1;
    const Layout& outer = columnsAreFolded ? folded : loops;
    const int second = outer.ndim() - (columnsAreFolded ? 2 : 1);
    const Index columnStride = second < 0 ? 0 : outer.strides[second];
    SumPlan plan{folded.shape.back(), second < 0 ? 1 : outer.shape[second], columnsAreFolded};

    const Index width = vectorBytes / byteSize(dtype);
    const Index group = interleaved * vectorBytes / std::max(byteSize(dtype), 4);
    if (folded.strides.back() == 1 && plan.length >= width)
        plan.width = width;
    else if (columnStride == 1 && plan.columns >= width)
        plan.groupedColumns = plan.columns / group * group;
    else if (folded.strides.back() >= columnStride)
        plan.groupedColumns = plan.columns / interleaved * interleaved;
    return plan;
}

template <class Real>
Real plannedSum(const SumPlan& plan, const Real* values, Index column) {
    const auto load = [=](Index i) { return values[i]; };
    if (plan.width > 0)
        return vectorSum(values, plan.length, plan.width);
    return column % plan.columns < plan.groupedColumns ? cascadeSum<Real>(plan.length, load)
                                                       : interleavedSum<Real>(plan.length, load);
}

} // namespace

Array torchSum(const Reduction& reduction, DType dtype) {
    Reduction prepared = reduction;
    prepared.input = toDType(reduction.input, dtype);
    const SumPlan plan = planSum(prepared, dtype);
    if (isHalfPrecision(dtype) && plan.columnsAreFolded)
        return cast(torchSum(prepared, DType::Float32), dtype);
    const auto sumAs = [&]<class Total, class Real>(Total, Real) {
        const Array values = cast(prepared.input.array, dtypeOf<Real>);
        return reduceRows<Real>(prepared, values, [&](std::span<const Real> row, Index rowNumber) {
            Total total{};
            for (Index part = 0; part * plan.length < std::ssize(row); ++part) {
                const Real sum =
                    plannedSum(plan, row.data() + part * plan.length, plan.columnsAreFolded ? part : rowNumber);
                total = convertElement<Total>(convertElement<Real>(total) +
                                              convertElement<Real>(convertElement<Total>(sum)));
            }
            return total;
        });
    };
    if (isHalfPrecision(dtype))
        return dtype == DType::Float16 ? sumAs(Float16{}, float{}) : sumAs(BFloat16{}, float{});
    return dtype == DType::Float32 ? sumAs(float{}, float{}) : sumAs(double{}, double{});
}

} // namespace rangelens
