#pragma once

#include "core/array/mode.h"
#include "core/io/tiff/tiff_file.h"

/// What Pillow makes of a TIFF's tags.
namespace rangelens {

/// Empty if Pillow cannot open the page.
std::optional<Mode> tiffMode(const TiffPage& page);
int planesThatPillowReads(const TiffPage& page);
bool isPremultiplied(const TiffPage& page, Mode mode);
/// Whether Pillow opens the page, but then takes its bytes for something else.
bool pillowGarbles(const TiffPage& page, Mode mode);
/// Pillow maps a file whose bytes it can use as they are, and then takes the upright width for the stored one.
bool pillowSwapsSides(const TiffFile& file, Mode mode);

} // namespace rangelens
