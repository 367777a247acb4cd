#pragma once

#include "core/ops/call.h"

/// Rules that many operations share, where NumPy and torch differ in a detail.
namespace rangelens {

/// What a library raises for a wrong shape or value.
const char* valueErrorOf(Kind kind);
Value newArray(Kind kind, Array values);
/// `asNdarray` or `asTensor`.
Value asArray(Kind kind, const Object& object, std::optional<DType> dtype = {});
/// The tensor that a NumPy function hands back when it was given one.
Value wrappedAsTensor(const Value& array);
/// 0, 1, 2 and so on, as int64.
Array countingUp(Index count);
/// Whether the value comes from an opened file and still has rows and columns.
bool isPicture(const Value& value);
/// Whether any value is other than zero.
bool anyTrue(const Array& array);

/// Raises unless the shapes broadcast together.
Shape commonShape(Kind kind, const Shape& left, const Shape& right);
/// The order in which the library walks the axes of operands of one shape, outermost first.
std::vector<int> walkingOrder(Kind kind, const std::vector<Layout>& operands);
/// Gapless, with the axes in that order in memory.
Layout denseInOrder(const Shape& shape, const std::vector<int>& order);
std::vector<int> axesInOrder(int ndim);
std::vector<int> inverseOrder(const std::vector<int>& order);

/// The same array, in memory that NumPy refuses to change.
Value readOnly(Value value);
void checkWritable(const Value& target);
/// Overwrites `target`, raising where its library cannot store `computed` there.
Value overwritten(Call& call, const Value& target, const Value& computed);

} // namespace rangelens
