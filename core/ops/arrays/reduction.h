#pragma once

#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/ops/call.h"

namespace rangelens {

/// An array, and the axes that are to be folded away.
struct Reduction {
    Value input;
    /// A flag for each axis.
    std::vector<bool> folds;
    bool keepsAxes = false;

    /// Reads the parameters `axis` and `keepdims`.
    static Reduction of(const Call& call);

    /// The kept axes in their own order, then the folded ones in the order in which they lie in memory.
    std::vector<int> rowOrder() const;
    /// How many values go into each result.
    Index rowLength() const;
    /// The result's shape, with each folded axis of length 1.
    Shape keptShape() const;
    bool foldsAll() const;
    /// The values of each result, combined in their order and in `dtype`, from `start` on if there is one. Empty unless
    /// one axis of at most `longest` is folded, as the channels often are; for those it is much faster than rows.
    std::optional<Array> foldedInTurn(Binary operation, std::optional<double> start, DType dtype, Index longest) const;
    /// `values`, which have the kept shape, as the result. It still has the input's scale.
    Value result(Array values) const;
};

/// `function(values, row)` for the values of each result, read as `In`. Its return type gives the dtype.
template <class In, class Function>
Array reduceRows(const Reduction& reduction, const Array& values, Function function) {
    using Out = decltype(function(std::span<const In>{}, Index{}));
    const Array rows = values.permuted(reduction.rowOrder()).contiguous();
    const Index length = reduction.rowLength();
    const In* first = rows.data<In>();
    ArrayBuilder results(dtypeOf<Out>, reduction.keptShape());
    Out* out = results.data<Out>();
    parallelFor(elementCount(reduction.keptShape()), 1 + (1 << 16) / (length + 1), [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row)
            out[row] = function(std::span<const In>(first + row * length, length), row);
    });
    return std::move(results).finish();
}

/// Sums in the float `dtype`, adding in the very order that the library does. They have the kept shape.
Array numpySum(const Reduction& reduction, DType dtype);
Array torchSum(const Reduction& reduction, DType dtype);

} // namespace rangelens
