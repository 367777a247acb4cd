#pragma once

#include "core/ops/arrays/reduction.h"

namespace rangelens {

// These give the kept shape, and add as the input's library does.
Array sumIn(const Reduction& reduction, DType dtype);
Array meanIn(const Reduction& reduction, DType dtype);

/// NumPy divides in float64, whatever the sum's dtype.
Array dividedBy(const Array& sums, double count, Kind kind);
/// The dtype of a mean or a deviation. Raises where the library has none.
DType meanType(const Call& call, const Value& input);

} // namespace rangelens
