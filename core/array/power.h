#pragma once

#include "core/array/layout.h"

namespace rangelens {

/// The very bits of `std::pow` for each pair of a run, several times sooner.
void powerRun(const float* bases, const float* exponents, float* powers, Index count);

} // namespace rangelens
