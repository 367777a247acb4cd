#pragma once

#include "core/array/layout.h"

#include <cstdint>

namespace rangelens {

/// Restores the `size` bytes of a row from `filtered`, which starts with the filter's number. `above` is the restored
/// row before it, or zeros. A pixel takes `step` bytes. No two of the rows overlap. Throws FileError.
void unfilterPngRow(const std::uint8_t* filtered, const std::uint8_t* above, std::uint8_t* row, Index size, int step);

} // namespace rangelens
