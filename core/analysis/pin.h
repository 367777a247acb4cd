#pragma once

#include "core/program/trace.h"

/// A pin is a point of the opened file, so it outlasts edits, and has a place in every stage that keeps it.
namespace rangelens {

/// As in the picture of a value.
struct Pixel {
    Index row = 0;
    Index column = 0;
};

/// Empty once a reshape has mixed the positions up.
std::optional<Point> pinAt(const Value& value, Pixel pixel);
/// Also empty if the pin lies outside.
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
