#pragma once

#include "core/array/array.h"

namespace rangelens {

/// Each value with its bytes in the opposite order.
Array withBytesSwapped(const Array& array);

} // namespace rangelens
