#pragma once

#include "core/array/array.h"

#include <vector>

namespace rangelens {

/// At most `limit` values from an even grid over the array. The grid depends on the shape alone.
std::vector<double> sampleOf(const Array& array, Index limit);

} // namespace rangelens
