#pragma once

#include "core/array/value.h"

namespace rangelens {

/// `image.convert(mode)`. `dither` matters only on the way to modes 1 and P.
Value pilConvert(const Value& image, Mode mode, bool dither = true);
/// `image.quantize(colours)`, for mode RGBA.
Value pilQuantiseRgba(const Value& image, Index colours);

} // namespace rangelens
