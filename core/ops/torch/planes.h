#pragma once

#include "core/array/value.h"

/// torch's image kernels take the last two axes for height and width, whatever they truly are.
namespace rangelens {

Index planeCount(const Array& array);
/// The last two axes, at a position counted in C order over the others.
Array planeOf(const Array& array, Index position);
Shape withPlaneSize(Shape shape, Index height, Index width);
/// Names the channels afresh if their axis was taken for the height or the width, and so changed its length.
Value settledAfterResizing(Value value);

} // namespace rangelens
