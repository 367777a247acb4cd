#pragma once

#include "core/array/dtype.h"

#include <algorithm>

namespace rangelens {

struct Interval {
    double low = 0;
    double high = 0;

    constexpr bool contains(double number) const { return low <= number && number <= high; }
    bool operator==(const Interval&) const = default;
};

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
