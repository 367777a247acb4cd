#pragma once

#include "core/analysis/statistics.h"

namespace rangelens {

/// How far two values lie apart.
struct Difference {
    /// Absolute, value by value.
    Value errors;
    Statistics statistics;
    Index changed = 0;
    /// Infinite if a value is finite on one side only.
    double largest = 0;
    /// These two are over the finite errors.
    double mean = 0;
    double rootMeanSquare = 0;
};

/// For both functions, `before` is as `alignedWith(..., after)` gives it.
Value errorsBetween(const Array& before, const Value& after);
Difference differenceOf(const Array& before, const Value& after);

} // namespace rangelens
