#pragma once

#include "core/array/array.h"

namespace rangelens {

/// Whether the array is tabled, or has few enough possible values to become so.
bool hasCodes(const Array& array);
Index codeCount(const Array& array);
/// Whether the position along the axis decides which row of a table applies.
bool choosesRowAlong(const Array& array, int axis);
/// Every value of an 8- or 16-bit dtype, in the order of their bit patterns.
const Array& everyValueOf(DType dtype);
/// The value of each code, as one more axis after the array's own. It moves only along the axes that choose a row.
Array valuesByCode(const Array& array);

} // namespace rangelens
