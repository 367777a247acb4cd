#pragma once

#include "core/array/array.h"
#include "core/array/element.h"

#include <functional>
#include <optional>

namespace rangelens {

/// Fills `count` values of `output` from as many of each input. It may be called from several threads, and on values
/// that no pixel has, so it must not throw.
using Kernel = std::function<void(const void* const* inputs, void* output, Index count)>;

struct Operand {
    Array array;
    /// What the values are cast to on their way to the kernel.
    DType readAs;
};

/// Runs `kernel` over operands that broadcast together: on a table where it can, else on the pixels with all cores.
Array mapValues(const std::vector<Operand>& operands, DType result, const Kernel& kernel);

template <class In, class Out, class Function>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a copy's captures cannot alias the output
RANGELENS_VECTORISED void mapLoop(const In* __restrict in, Out* __restrict out, Index count, Function function) {
    for (Index i = 0; i < count; ++i)
        out[i] = function(in[i]);
}

template <class In, class Out, class Function>
RANGELENS_VECTORISED void mapLoop(const In* left, const In* right, Out* __restrict out, Index count,
                                  Function function) {
    for (Index i = 0; i < count; ++i)
        out[i] = function(left[i], right[i]);
}

/// `function` of each value, read as `In`. Its return type gives the dtype.
template <class In, class Function>
Array mapEach(const Array& array, Function function) {
    using Out = decltype(function(In{}));
    return mapValues({{array, dtypeOf<In>}}, dtypeOf<Out>, [&](const void* const* in, void* out, Index count) {
        mapLoop(static_cast<const In*>(in[0]), static_cast<Out*>(out), count, function);
    });
}

template <class In, class Function>
Array mapEach(const Array& left, const Array& right, Function function) {
    using Out = decltype(function(In{}, In{}));
    return mapValues({{left, dtypeOf<In>}, {right, dtypeOf<In>}}, dtypeOf<Out>,
                     [&](const void* const* in, void* out, Index count) {
                         mapLoop(static_cast<const In*>(in[0]), static_cast<const In*>(in[1]), static_cast<Out*>(out),
                                 count, function);
                     });
}

/// What each possible value of the 8- or 16-bit `source` becomes in `derived`, which has the same shape.
struct ValueTable {
    /// Every value of the source's dtype, in the order of their bit patterns.
    Array inputs;
    /// A row per position along the channel axis, or one row without it; a column per input.
    Array outputs;
};

/// Empty unless `derived` comes from `source` by pointwise steps alone, with every value back in its place.
std::optional<ValueTable> valueTable(const Array& source, const Array& derived, std::optional<int> channelAxis);

} // namespace rangelens
