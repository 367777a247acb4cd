#pragma once

#include "core/array/value.h"

#include <optional>

namespace rangelens {

/// The length of the axis with this letter, or 1 if there is none.
Index lengthAlong(const Value& value, char letter);

/// Whether it is a PIL image whose numbers are positions in a palette.
bool holdsIndices(const Value& value);
/// The affine map from the numbers of one channel to those of a later one. It has the later one's name.
Channel affineBetween(const Channel& from, const Channel& to);

/// Whether both are the same elements in the same order, whatever their shapes. It reads none of them.
bool readsSameMemory(const Array& left, const Array& right);

/// The values that a round trip compares: mode 1 counts as 0 and 255.
Array comparableNumbers(const Value& value);

/// The comparable numbers of `value`, in the axis order and shape of `model`. Empty if their sizes differ.
std::optional<Array> alignedWith(const Value& value, const Value& model);

/// Whether equal numbers would stand for the same picture: by mode and palette, or for arrays by dtype.
bool meansTheSame(const Value& before, const Value& after);

/// Exact, and zero where both are NaN. The shapes are equal.
Array absoluteDifference(const Array& left, const Array& right);

} // namespace rangelens
