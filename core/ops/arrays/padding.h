#pragma once

#include "core/array/value.h"

#include <cstdint>

namespace rangelens {

/// Named as in `np.pad`: `Reflect` does not repeat the outermost value, and `Symmetric` does.
enum class PadMode : std::uint8_t { Constant, Edge, Reflect, Symmetric, Wrap };

/// A negative amount crops, before the other end is padded.
struct AxisPadding {
    int axis = 0;
    Index before = 0;
    Index after = 0;
    double fillBefore = 0;
    double fillAfter = fillBefore;
};

/// A new object, longer along each of the axes, which differ. In a corner the later one's fill wins.
Value padded(const Value& value, std::vector<AxisPadding> paddings, PadMode mode);

} // namespace rangelens
