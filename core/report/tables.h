#pragma once

#include "core/analysis/round_trip.h"
#include "core/findings/review.h"

#include <string>

namespace rangelens {

/// For people at a terminal. Of a problem, these tell only what Python would raise.
std::string toTables(const Review& review);
std::string toTables(const RoundTrip& trip);

} // namespace rangelens
