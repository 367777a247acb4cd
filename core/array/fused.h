#pragma once

#include "core/array/arithmetic.h"

namespace rangelens {

/// One more operation on the result so far.
struct Combination {
    Binary operation = Binary::Add;
    Array operand;
    /// Whether the operand stands on the left.
    bool comesFirst = false;
};

/// What `combine` gives step by step, but in one pass over the values. No step is a comparison.
Array combineInTurn(const Array& start, const std::vector<Combination>& steps, DType dtype);

} // namespace rangelens
