#pragma once

#include "core/program/trace.h"

#include <vector>

namespace rangelens {

struct Place {
    Index row = 0;
    Index column = 0;
    Index channel = 0;
};

/// What one stage holds at a place.
struct Waypoint {
    int stage = 0;
    double value = 0;
    /// The step is meant to give `gain * previous + offset`. The gain is NaN if the step is not affine.
    double gain = 1;
    double offset = 0;
};

/// The first place where `errors` is NaN or reaches `largest`, which some value does.
Place placeOfLargest(const Value& errors, double largest);

/// One value through the stages that lead to `result`, from the last that did not treat each value alone.
std::vector<Waypoint> journeyOf(const Trace& trace, int result, Place place);

/// The channel's affine map from the file's numbers to this value's.
Channel channelAt(const Value& value, Place place);

} // namespace rangelens
