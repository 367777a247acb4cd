#pragma once

#include "core/analysis/round_trip.h"

namespace rangelens {

/// Something that a stage did to the picture, in a sentence or two.
struct Reason {
    int stage = 0;
    std::string text;
};

/// Why the size, the channels or the places of the pixels changed, in the order of the stages.
std::vector<Reason> layoutReasons(const Trace& trace, int result);
/// Why the numbers changed, told by the value with the largest error. The root cause comes first.
std::vector<Reason> valueReasons(const Trace& trace, int result, const Value& difference, double maxError);

/// Fills in the headline, the explanation and the culprit from the rest.
void explain(RoundTrip& trip);

} // namespace rangelens
