#pragma once

#include "core/array/arithmetic.h"
#include "core/ops/call.h"

/// Python's operators, where an operand is an ndarray or a tensor.
namespace rangelens {

Change changeBy(Binary operation);

Object arrayBinary(Binary operation, const Object& left, const Object& right);
/// `target += operand` and its kin, with each library's casting errors.
Value arrayInPlace(Call& call, Binary operation, const Value& target, const Object& operand);
Value arrayUnary(Unary operation, const Value& value);
Object arrayItem(const Value& array, const Object& index);
/// `target[index] = value`. Gives the whole changed target.
Value setArrayItem(Call& call, const Value& target, const Object& index, const Object& value);
Object arrayMatmul(const Object& left, const Object& right);

} // namespace rangelens
