#pragma once

#include "core/analysis/round_trip.h"
#include "core/findings/review.h"

#include <string>

namespace rangelens {

/// For people at a terminal. Of a problem, these tell only what Python would raise.
std::string toTables(const Review& review);
std::string toTables(const RoundTrip& trip);

/// A line to end a table that is cut short; else empty.
std::string moreRowsText(std::size_t all, std::size_t shown, std::string_view indent = {});
std::string channelTable(const Statistics& statistics);
/// With its fix as a change to `code`.
std::string findingText(const Finding& finding, std::string_view place, std::string_view code, bool showsDraws);
/// "5 of 16 draws".
std::string drawsText(const Finding& finding);
/// Under a heading, or empty.
std::string uncheckedText(const std::vector<Unchecked>& unchecked);

} // namespace rangelens
