#pragma once

#include "core/analysis/statistics.h"

namespace rangelens {

struct Bin {
    double centre = 0;
    Index count = 0;
};

/// The lower edge of a bin.
double binEdge(const Histogram& histogram, std::size_t bin);
std::optional<Bin> binAt(const Histogram& histogram, double value);
/// The highest count among the bins that reach into `extent`.
Index tallestBin(const Histogram& histogram, Interval extent);

/// 0 at the low end of `extent`, and 1 at the high end.
double shareOf(Interval extent, double value);
/// Widens `extent` to include `other`, unless `extent` would become a small part of the axis.
Interval widenedWithin(Interval extent, Interval other);
/// Leaves room for marks at the ends, and gives a single value an extent.
Interval withMargins(Interval range);
/// A few round numbers inside `extent`.
std::vector<double> roundTicks(Interval extent);

/// From black to white, lowest first. Empty for labels, and where the file does not say.
std::optional<Interval> expectedRange(const Meaning& meaning, std::size_t channel);

/// An axis on which 0..0.004, -2..2 and 0..65535 can all be seen: linear near zero, and logarithmic beyond.
class WideScale {
public:
    explicit WideScale(const std::vector<Interval>& ranges = {});

    /// From 0 to 1.
    double place(double value) const;
    /// Zero, then the powers of ten on the axis, those nearest to 1 first.
    std::vector<double> ticks() const;

private:
    double squeezed(double value) const;

    Interval extent_;
    /// Below this power of ten, the axis is about linear.
    int finest_ = -1;
};

} // namespace rangelens
