#pragma once

#include "core/array/value.h"

namespace rangelens {

class ByteSource;

/// As `Image.open`. Throws PythonError where Pillow does not know the kind of TIFF, and Unsupported where it garbles
/// it.
Value readTiffAsPillow(ByteSource& source);
/// As `tifffile.imread`.
Value readTiffAsArray(ByteSource& source);

} // namespace rangelens
