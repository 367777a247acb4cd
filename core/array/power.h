#pragma once

#include "core/array/layout.h"

namespace rangelens {

/// Bit for bit `std::pow` of each pair of a run, but several times faster.
void powerRun(const float* bases, const float* exponents, float* powers, Index count);

} // namespace rangelens
