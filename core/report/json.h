#pragma once

#include "core/analysis/inspection.h"
#include "core/analysis/round_trip.h"

#include <string>

namespace rangelens {

/// One line each, as docs/commands.md describes. Bytes that are not UTF-8 become U+FFFD.
std::string toJson(const Inspection& inspection);
std::string toJson(const RoundTrip& trip);

} // namespace rangelens
