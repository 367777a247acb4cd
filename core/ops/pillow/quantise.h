#pragma once

#include "core/array/array.h"
#include "core/array/mode.h"

/// The ways in which Pillow makes do with fewer colours.
namespace rangelens {

struct Quantised {
    Array indices;
    Palette palette;
};

/// Floyd-Steinberg dithering of L or RGB to black and white.
Array ditherToBilevel(const Array& pixels);
Quantised toWebPalette(const Array& rgb, bool dither);
/// Pillow's "fast octree", which it uses for RGBA.
Quantised toOctreePalette(const Array& rgba, int colours);

} // namespace rangelens
