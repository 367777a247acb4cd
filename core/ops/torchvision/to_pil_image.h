#pragma once

#include "core/ops/object.h"

/// The two halves of `to_pil_image`. The second treats each pixel alone, so it can be run on a part of the picture.
namespace rangelens {

/// An ndarray with three axes.
Value channelsLastArray(const Object& input);
/// `wanted` is a mode's name, or None.
Value pilFromChannelsLast(Value array, const Object& wanted);

} // namespace rangelens
