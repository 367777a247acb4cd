#pragma once

#include "core/array/value.h"

namespace rangelens {

/// Gives an HxWxC image 3 or 4 channels. Grey is repeated, and a missing alpha is opaque.
Value withColourChannels(const Value& image, Index count);
/// Exchanges the first and third channels.
Value withRedAndBlueSwapped(const Value& image);

} // namespace rangelens
