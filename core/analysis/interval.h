#pragma once

#include "core/array/scan.h"

#include <algorithm>

namespace rangelens {

inline Interval hullOf(Interval first, Interval second) {
    return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

inline double lengthOf(Interval range) {
    return range.high - range.low;
}

/// The finite values that a dtype can hold.
inline Interval rangeOf(DType dtype) {
    return {lowestOf(dtype), highestOf(dtype)};
}

} // namespace rangelens
