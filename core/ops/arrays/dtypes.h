#pragma once

#include "core/ops/object.h"

namespace rangelens {

/// Raises TypeError unless it is one of torch's dtypes.
DType torchDType(const Object& dtype);
/// Takes what NumPy takes: `np.float32`, "uint8", "f4", `float`.
DType numpyDType(const Object& dtype);
bool isTorchDType(const Object& object);
/// What `x.dtype` gives.
Object dtypeObject(DType dtype, Kind kind);
/// `x.dtype == 'uint8'`. Empty unless one is an ndarray's dtype, and the other another way to name one.
std::optional<bool> areEqualDTypes(const Object& left, const Object& right);

/// uint16, uint32 or uint64, for which torch has few operations.
bool isWideUnsigned(DType dtype);

/// The smallest dtype that holds both, by each library's own table.
DType numpyPromoted(DType left, DType right);
DType torchPromoted(DType left, DType right);

/// A new ndarray or tensor of another dtype, cast as its library casts.
Value castValue(const Value& value, DType dtype);
/// As `Tensor.to`: the same memory if it has that dtype already.
Value toDType(const Value& value, DType dtype);

} // namespace rangelens
