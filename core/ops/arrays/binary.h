#pragma once

#include "core/array/arithmetic.h"
#include "core/ops/object.h"

namespace rangelens {

/// `left` and `right` combined with the library's own promotion, errors and rounding. `Divide` is true division.
Value numpyBinary(Binary operation, const Object& left, const Object& right);
Value torchBinary(Binary operation, const Object& left, const Object& right);

/// The dtype that torch computes in, for tensors and Python numbers.
DType torchResultType(const std::vector<Object>& operands);
/// The dtype that NumPy computes in. Python's numbers adapt to the arrays.
DType numpyResultType(const std::vector<Object>& operands);

/// The operand whose meaning a result takes on: an image before a constant, then the largest.
const Value& leadingOperand(const Value& left, const Value& right);
/// `values` as a new object like `lead`, which is first broadcast to their shape.
Value resultLike(const Value& lead, Array values);
/// `values` as the result of `operation`, with the scale that follows from the operands.
Value binaryResult(Binary operation, const Value& left, const Value& right, Array values);

/// Stops as unsupported unless torch rounds square roots of this dtype correctly.
void checkTorchSquareRoot(DType dtype);
/// The powers of floats that both libraries work out by plain arithmetic. Empty for any other exponent.
std::optional<Array> simplePower(const Array& base, double exponent);

} // namespace rangelens
