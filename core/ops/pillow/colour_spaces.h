#pragma once

#include "core/array/array.h"
#include "core/array/mode.h"

/// Pillow's formulas between RGB and the other modes. A fourth band beside red, green and blue is ignored.
namespace rangelens {

/// To mode 1 (by a threshold), L, F, opaque RGBA or RGBX, CMYK, YCbCr or HSV.
Array fromRgb(const Array& rgb, Mode mode);
/// From CMYK, YCbCr or HSV.
Array toRgb(const Array& pixels, Mode mode);

} // namespace rangelens
