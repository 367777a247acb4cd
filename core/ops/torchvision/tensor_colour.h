#pragma once

#include "core/ops/operation.h"

/// torchvision's colour kernels for tensors of one or three channels. Each API has its own order of rounding.
namespace rangelens {

/// From three channels to one, as floats.
Array lumaOf(const Value& tensor, Api api);
/// v2 multiplies integers by a whole factor in their own dtype, so they wrap.
Array tensorBrightness(const Value& tensor, const Object& factor, Api api);
Array tensorContrast(const Value& tensor, double factor, Api api);
/// These need three channels.
Array tensorSaturation(const Value& tensor, double factor, Api api);
Array tensorHue(const Value& tensor, double shift, Api api);

} // namespace rangelens
