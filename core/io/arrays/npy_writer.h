#pragma once

#include "core/array/array.h"

#include <filesystem>

namespace rangelens {

/// As `np.save`, and atomically. NumPy has no bfloat16, so that is written as float32. Throws FileError.
void writeNpy(const std::filesystem::path& path, const Array& array);

} // namespace rangelens
