#include "core/array/arithmetic.h"
#include "core/ops/arrays/reduction.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace rangelens {
namespace {

template <class Real>
Real pairwiseSum(const Real* values, Index count) {
    constexpr Index lanes = 8;
    constexpr Index longestBlock = 128;
    if (count > longestBlock) {
        const Index half = count / 2 / lanes * lanes;
        constexpr Index worthSharing = 1 << 20;
        if (count < worthSharing)
            return pairwiseSum(values, half) + pairwiseSum(values + half, count - half);
        std::array<Real, 2> halves{};
        parallelFor(2, 1, [&](Index first, Index last) {
            for (Index i = first; i < last; ++i)
                halves[i] = pairwiseSum(values + i * half, i == 0 ? half : count - half);
        });
        return halves[0] + halves[1];
    }
    Real sum = 0;
    Index done = 0;
    if (count >= lanes) {
        std::array<Real, lanes> lane{};
        for (; done + lanes <= count; done += lanes)
            for (Index i = 0; i < lanes; ++i)
                lane[i] += values[done + i];
        sum = ((lane[0] + lane[1]) + (lane[2] + lane[3])) + ((lane[4] + lane[5]) + (lane[6] + lane[7]));
    }
    for (; done < count; ++done)
        sum += values[done];
    return sum;
}

/// NumPy sums `run` values at a time pairwise, and adds those sums in turn. No run crosses the end of a `stretch`.
struct PairwiseRuns {
    Index stretch = 1;
    Index run = 1;
};

/// The folded axes that lie innermost in memory, merged where they can be, from the inside out.
Shape innerFoldedLengths(const Reduction& reduction) {
    const Layout& layout = reduction.input.pythonLayout;
    std::vector<int> order = layout.memoryOrder();
    std::ranges::reverse(order);
    Shape lengths;
    Index nextStride = 0;
    for (const int axis : order) {
        if (layout.shape[axis] == 1)
            continue;
        if (!reduction.folds[axis])
            break;
        if (lengths.empty() || layout.strides[axis] != nextStride)
            lengths.push_back(1);
        lengths.back() *= layout.shape[axis];
        nextStride = layout.strides[axis] * layout.shape[axis];
    }
    return lengths;
}

/// NumPy copies values to a buffer if they need a cast, or if that makes the runs long enough to be worth it.
PairwiseRuns pairwiseRuns(const Reduction& reduction, bool casts) {
    constexpr Index bufferLength = 8192;
    const Shape lengths = innerFoldedLengths(reduction);
    if (lengths.empty())
        return {};
    PairwiseRuns best{lengths[0], casts ? std::min(lengths[0], bufferLength) : lengths[0]};
    Index bestCost = casts ? 2 : 1;
    Index size = lengths[0];
    for (std::size_t i = 1; i < lengths.size() && size < bufferLength; ++i) {
        const Index core = size;
        size *= lengths[i];
        if (2 * best.stretch <= bestCost * std::min(size, bufferLength)) {
            best = {size, std::min(size, bufferLength / core * core)};
            bestCost = 2;
        }
    }
    return best;
}

} // namespace

Array numpySum(const Reduction& reduction, DType dtype) {
    const Value& input = reduction.input;
    const PairwiseRuns runs = pairwiseRuns(reduction, input.dtype() != dtype || input.byteSwapped);
    const Array values = castRoundingOnce(input.array, dtype);
    const auto sumAs = [&]<class Total, class Real>(Total, Real) {
        return reduceRows<Real>(reduction, cast(values, dtypeOf<Real>), [=](std::span<const Real> row, Index) {
            if constexpr (std::is_same_v<Total, Real>)
                if (runs.run == 1)
                    return std::accumulate(row.begin(), row.end(), Real{0});
            Total total{};
            for (Index start = 0; start < std::ssize(row); start += runs.stretch)
                for (Index done = 0; done < runs.stretch; done += runs.run)
                    total = convertElement<Total>(
                        convertElement<Real>(total) +
                        pairwiseSum(row.data() + start + done, std::min(runs.run, runs.stretch - done)));
            return total;
        });
    };
    if (dtype == DType::Float16)
        return sumAs(Float16{}, float{});
    return dtype == DType::Float32 ? sumAs(float{}, float{}) : sumAs(double{}, double{});
}

} // namespace rangelens
