#pragma once

#include "core/analysis/statistics.h"

#include <string>
#include <vector>

namespace rangelens {

/// A stage at one glance, in the words that the window and the commands share.
struct Badges {
    /// "PIL RGB", "ndarray", "tensor", "tv Image".
    std::string kind;
    std::string dtype;
    /// "500×375", as Pillow's `size`, or "3×375×500".
    std::string shape;
    /// "W×H" or "C×H×W".
    std::string axes;
    /// "0..0.0784"; empty if no value is finite.
    std::string range;
    /// Of "NaN", "Inf", "constant" and "empty", those that apply.
    std::vector<std::string> alerts;
};

Badges badgesOf(const Value& value, const Statistics& statistics);

/// Whole numbers in full, and others to `digits` significant digits, whatever the locale: "255", "0.0588", "NaN".
std::string formatNumber(double number, int digits = 3);
/// "0..0.0784", with as many digits as tell the ends apart.
std::string formatRange(Interval range);
/// With thousands separators: "12,000,000".
std::string formatCount(Index count);
/// "31%", "0.4%", "<0.1%". Only none and all are "0%" and "100%".
std::string formatShare(Index part, Index whole);

} // namespace rangelens
