#pragma once

#include "core/array/scan.h"

#include <string>

namespace rangelens {

/// Whole numbers in full, and others to `digits` significant digits, whatever the locale: "255", "0.0588", "NaN".
std::string formatNumber(double number, int digits = 3);
/// "0..0.0784", with as many digits as tell the ends apart.
std::string formatRange(Interval range);
/// To add to a formula: " + 3", " - 0.5".
std::string formatTerm(double number, int digits = 3);
/// With thousands separators: "12,000,000".
std::string formatCount(Index count);
/// "31%", "0.4%", "<0.1%". Only none and all are "0%" and "100%".
std::string formatShare(Index part, Index whole);

} // namespace rangelens
