#pragma once

#include "core/analysis/round_trip.h"
#include "core/audit/audit.h"
#include "core/findings/review.h"

#include <string>

namespace rangelens {

/// One line each, as docs/commands.md describes. Bytes that are not UTF-8 become U+FFFD.
std::string toJson(const Review& review);
std::string toJson(const Audit& audit);
std::string toJson(const RoundTrip& trip);

} // namespace rangelens
