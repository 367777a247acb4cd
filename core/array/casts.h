#pragma once

#include "core/array/dtype.h"
#include "core/array/layout.h"

namespace rangelens {

/// Casts `count` consecutive values.
void castRun(const void* values, DType from, void* target, DType to, Index count);

} // namespace rangelens
