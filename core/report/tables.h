#pragma once

#include "core/analysis/round_trip.h"
#include "core/findings/review.h"

#include <string>

namespace rangelens {

/// For people at a terminal. Of a problem, these tell only what Python would raise.
std::string toTables(const Review& review);
std::string toTables(const RoundTrip& trip);

std::string channelTable(const Statistics& statistics);
/// With its fix as a change to `code`.
std::string findingText(const Finding& finding, std::string_view place, std::string_view code);

} // namespace rangelens
