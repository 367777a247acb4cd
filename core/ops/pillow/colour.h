#pragma once

#include "core/ops/object.h"

namespace rangelens {

/// A pixel as an image stores it: a number per band, which for mode P is an index.
struct PilColour {
    /// Bands that are left out are 0.
    std::vector<double> bands;
    /// For modes P and PA, a colour that has yet to be given an index.
    std::optional<Rgba> forPalette = {};
};

/// Reads a number, a tuple or a colour's name as `Image.new(mode, size, colour)` does. None is all zeros.
PilColour pilColour(const Object& colour, Mode mode);
/// `Image.new`.
Value pilNew(Mode mode, Index width, Index height, const PilColour& colour);

} // namespace rangelens
