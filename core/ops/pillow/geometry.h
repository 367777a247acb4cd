#pragma once

#include "core/ops/pillow/colour.h"
#include "core/ops/pillow/resample.h"

/// Pillow's geometric steps. Each takes a PIL image and raises what Pillow raises. Sizes are width first.
namespace rangelens {

struct PilBox {
    double left = 0, top = 0, right = 0, bottom = 0;

    bool operator==(const PilBox&) const = default;
};

/// Pillow's numbers.
enum class PilTranspose : std::uint8_t {
    FlipLeftRight,
    FlipTopBottom,
    Rotate90,
    Rotate180,
    Rotate270,
    Transpose,
    Transverse,
};

Value pilResize(const Value& image, Index width, Index height, PilFilter filter, std::optional<PilBox> box = {},
                std::optional<double> reducingGap = {});
/// `image.reduce`: the mean of each block of `across` by `down` pixels.
Value pilReduce(const Value& image, Index across, Index down);
/// The box is rounded to whole pixels. What lies beyond the edges is 0.
Value pilCrop(const Value& image, PilBox box);
Value pilTranspose(const Value& image, PilTranspose method);

/// `image.transform((width, height), AFFINE, matrix)`. The matrix's six numbers are in the order of `PixelMap`'s.
Value pilAffine(const Value& image, Index width, Index height, const PixelMap& matrix, PilFilter filter,
                const PilColour& fill = {});

struct PilRotation {
    /// In degrees, anticlockwise.
    double angle = 0;
    PilFilter filter = PilFilter::Nearest;
    bool expand = false;
    std::optional<Point> centre = {};
    std::optional<Point> translate = {};
    PilColour fill = {};
};

Value pilRotate(const Value& image, const PilRotation& rotation);

/// A negative width cuts that side off.
struct PilBorder {
    Index left = 0, top = 0, right = 0, bottom = 0;
};

/// `ImageOps.expand`.
Value pilExpand(const Value& image, PilBorder border, const PilColour& fill);
/// What `target.paste(source, (left, top), mask)` leaves in `target`. The mask may be null.
Value pilPaste(const Value& target, const Value& source, Index left, Index top, const Value* mask = nullptr);

} // namespace rangelens
