#pragma once

#include "core/program/trace.h"

/// A pinned pixel is stored in the opened file's coordinates, so it survives edits and can be found in every stage.
namespace rangelens {

/// In pixels of the displayed picture.
struct Pixel {
    Index row = 0;
    Index column = 0;
};

/// Empty once a reshape has mixed the positions up.
std::optional<Point> pinAt(const Value& value, Pixel pixel);
/// Also empty if the pinned pixel lies outside the stage.
std::optional<Pixel> pixelOf(const Value& value, Point pin);

/// What one stage does to the pinned pixel.
struct PinStop {
    int stage = 0;
    std::optional<Pixel> pixel;
    /// "200 / 255 = 0.784", "cropped away".
    std::string account;
};

/// One channel, by name, through the chain that `stage` belongs to. `positions` are as for `sliceNear`.
std::vector<PinStop> followPin(const Trace& trace, int stage, Point pin, const std::string& channel,
                               const std::vector<Index>& positions);

} // namespace rangelens
