#pragma once

#include "core/array/value.h"

namespace rangelens {

/// An array file does not say what its axes are. If what was guessed to be a mask's channels is neither a one-hot nor a
/// colour code, they become a stack of masks: a batch, or the slices of a volume.
void recogniseStackOfMasks(Value& mask);

} // namespace rangelens
