#include "core/array/arithmetic.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/reduction.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// torch's order of adding, on one thread with AVX2.
namespace rangelens {
namespace {

constexpr Index vectorBytes = 32;
constexpr Index interleaved = 4;

/// The sums of `interleaved` vectors, which go side by side, each lane as if it were alone.
template <class Real>
struct SideBySide {
    // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias
    typedef Real Half __attribute__((vector_size(vectorBytes / 2)));
    /// Halves, since every processor can keep those in its registers.
    Half sums[2 * interleaved]{}; // NOLINT(modernize-avoid-c-arrays): a template argument would drop it too

    [[gnu::always_inline]] SideBySide& operator+=(const SideBySide& other) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 2 * interleaved; ++i)
            sums[i] += other.sums[i];
        return *this;
    }
};

/// Adds `load(first)` to `load(last - 1)` in blocks, and then the blocks' sums. `rest` gets a last, partial block.
template <class Sum, class Load>
RANGELENS_VECTORISED Sum sumOfBlocks(Index first, Index last, Index block, const Load& load, Sum& rest) {
    Sum total{};
    for (; first < last; first += block) {
        Sum sum{};
        for (Index i = first; i < std::min(first + block, last); ++i)
            sum += load(i);
        (first + block <= last ? total : rest) += sum;
    }
    return total;
}

/// Adds `load(0)` to `load(count - 1)` in blocks, and the blocks' sums in larger blocks, four levels deep.
template <class Sum, class Load>
Sum cascadeSum(Index count, const Load& load) {
    const auto magnitude =
        static_cast<Index>(std::bit_width(static_cast<std::uint64_t>(std::max<Index>(count, 2) - 1)));
    const Index block = Index{1} << std::max<Index>(4, magnitude / 4);
    const Index group = block * block;
    Sum total{};
    const Sum lastBlocks = sumOfBlocks(count / group * group, count, block, load, total);
    total += lastBlocks;
    if (count < group)
        return total;
    std::vector<Sum> groups(count / group);
    parallelFor(std::ssize(groups), 16, [&](Index first, Index last) {
        Sum none{};
        for (Index i = first; i < last; ++i)
            groups[i] = sumOfBlocks(i * group, (i + 1) * group, block, load, none);
    });
    Sum lastGroups{};
    const Sum firstGroups = sumOfBlocks(0, std::ssize(groups), block, [&](Index i) { return groups[i]; }, lastGroups);
    total += lastGroups;
    return total += firstGroups;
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
    const auto load = [&](Index vector, Index lane) {
        const Real* first = values + vector * width + lane;
        return width == lanes ? *first : *first + first[lanes];
    };
    // As `interleavedSum` for each lane, but in one pass.
    using Sums = SideBySide<Real>;
    using Numbers = std::array<Real, interleaved * lanes>;
    const Index vectors = count / width;
    const auto loadWhole = [=](Index i) {
        Sums next;
#pragma GCC unroll 8
        for (std::size_t half = 0; half < 2 * interleaved; ++half)
            std::memcpy(&next.sums[half], values + (i * 2 * interleaved + half) * (lanes / 2), vectorBytes / 2);
        return next;
    };
    const auto loadFolded = [&](Index i) {
        Numbers next{};
        for (Index k = 0; k < std::ssize(next); ++k)
            next[k] = load(i * interleaved + k / lanes, k % lanes);
        return std::bit_cast<Sums>(next);
    };
    auto parts = std::bit_cast<Numbers>(width == lanes ? cascadeSum<Sums>(vectors / interleaved, loadWhole)
                                                       : cascadeSum<Sums>(vectors / interleaved, loadFolded));
    for (Index lane = 0; lane < lanes; ++lane) {
        Real* own = parts.data() + lane;
        for (Index i = vectors / interleaved * interleaved; i < vectors; ++i)
            own[0] += load(i, lane);
        sum += own[0] + own[lanes] + own[2 * lanes] + own[3 * lanes];
    }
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
    const auto keptAxes = std::ranges::count(reduction.folds, false);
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
