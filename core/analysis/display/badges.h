#pragma once

#include "core/analysis/number_text.h"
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

} // namespace rangelens
