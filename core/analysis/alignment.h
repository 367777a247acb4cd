#pragma once

#include "core/array/value.h"

#include <cstdint>
#include <optional>

/// Whether a mask still lies on its image. Positions are as in a picture: x along the later of the H and W axes.
namespace rangelens {

/// From a pixel of `image` to the pixel of `mask` that a loss would pair it with: the same place in the grid, stretched
/// if their sizes differ.
PixelMap pairing(const Value& image, const Value& mask);

struct Alignment {
    enum class Verdict : std::uint8_t { Aligned, SizesDiffer, Mirrored, Turned, Shifted, Unknown };

    Verdict verdict = Verdict::Unknown;
    /// The furthest that a label lies from the pixel that it belongs to, in pixels of the image.
    double distance = 0;

    bool isMisaligned() const { return verdict != Verdict::Aligned && verdict != Verdict::Unknown; }
};

/// `imageFile` and `maskFile` are the opened stages that the two come from, which are taken to show the same scene.
Alignment alignmentOf(const Value& image, const Value& imageFile, const Value& mask, const Value& maskFile);

/// From (position along W, position along H) in `after` to the same in `before`, an earlier stage of it.
std::optional<PixelMap> motionBetween(const Value& before, const Value& after);
/// Whether each pixel of `after` is where it was in `before`.
bool staysInPlace(const Value& before, const Value& after);
/// The value at a corner of `after` that lies outside `before`, if one does.
std::optional<double> fillOf(const Value& before, const Value& after);

/// Bools in the shape of `after`, true where it lies outside `before`.
std::optional<Array> pixelsBeyond(const Value& before, const Value& after);

struct GridSize {
    Index width = 0;
    Index height = 0;

    bool operator==(const GridSize&) const = default;
};

/// Empty without both an H and a W axis.
std::optional<GridSize> gridOf(const Value& value);

} // namespace rangelens
