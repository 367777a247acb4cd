#pragma once

#include "core/array/value.h"

#include <cstdint>

namespace rangelens {

/// Named as in `np.pad`: `Reflect` does not repeat the outermost value, and `Symmetric` does.
enum class PadMode : std::uint8_t { Constant, Edge, Reflect, Symmetric, Wrap };

/// A new object, longer along `axis`. A negative amount crops, before the other end is padded.
Value padded(const Value& value, int axis, Index before, Index after, PadMode mode, double fill = 0);

} // namespace rangelens
