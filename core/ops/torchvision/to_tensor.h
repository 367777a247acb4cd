#pragma once

#include "core/array/value.h"

namespace rangelens {

/// `pil_to_tensor`: CHW, with the numbers unchanged.
Value tensorFromPil(const Value& image);

} // namespace rangelens
