#pragma once

#include "core/analysis/statistics.h"

#include <algorithm>
#include <vector>

namespace rangelens {

constexpr int maxBins = 256;

/// An empty histogram that covers `range`. Where the values lie on evenly spaced levels, as whole numbers and scaled
/// 8-bit data do, every bin spans the same number of levels, since anything else draws a comb that is not in the data.
/// `examples` are some of the finite values.
Histogram chooseBins(Interval range, std::vector<double> examples);

/// Finds the bin of a value that the histogram covers.
struct BinFinder {
    explicit BinFinder(const Histogram& histogram);

    int operator()(double value) const { return std::min(static_cast<int>((value * scale - low) * binsPerUnit), last); }

    /// A power of two that brings the values near 1, so that differences and squares neither overflow nor vanish.
    double scale;
    double low;
    double binsPerUnit;
    int last;
};

} // namespace rangelens
