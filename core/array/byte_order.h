#pragma once

#include "core/array/array.h"

namespace rangelens {

void swapElementBytes(std::span<std::byte> bytes, int elementSize);
/// Each value with its bytes in the opposite order.
Array withBytesSwapped(const Array& array);

} // namespace rangelens
