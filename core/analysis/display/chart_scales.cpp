#include "core/analysis/display/chart_scales.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rangelens {
namespace {

/// Halved, since the extent of float64 values can overflow.
double halfWidthOf(Interval range) {
    return range.high / 2 - range.low / 2;
}

double magnitudeOf(Interval range) {
    return std::max(std::abs(range.low), std::abs(range.high));
}

} // namespace

double binEdge(const Histogram& histogram, std::size_t bin) {
    return std::lerp(histogram.low, histogram.high,
                     static_cast<double>(bin) / static_cast<double>(histogram.counts.size()));
}

std::optional<Bin> binAt(const Histogram& histogram, double value) {
    if (histogram.counts.empty() || value < histogram.low || value > histogram.high)
        return {};
    const double place = shareOf({histogram.low, histogram.high}, value) * static_cast<double>(histogram.counts.size());
    const std::size_t bin = std::min(static_cast<std::size_t>(place), histogram.counts.size() - 1);
    return Bin{binEdge(histogram, bin) / 2 + binEdge(histogram, bin + 1) / 2, histogram.counts[bin]};
}

Index tallestBin(const Histogram& histogram, Interval extent) {
    Index tallest = 0;
    for (std::size_t i = 0; i < histogram.counts.size(); ++i)
        if (binEdge(histogram, i + 1) >= extent.low && binEdge(histogram, i) <= extent.high)
            tallest = std::max(tallest, histogram.counts[i]);
    return tallest;
}

double shareOf(Interval extent, double value) {
    return halfWidthOf(extent) > 0 ? halfWidthOf({extent.low, value}) / halfWidthOf(extent) : 0.5;
}

Interval widenedWithin(Interval extent, Interval other) {
    const Interval both = hullOf(extent, other);
    return extent.low == extent.high || halfWidthOf(both) / 5 <= halfWidthOf(extent) ? both : extent;
}

Interval withMargins(Interval range) {
    constexpr double largest = std::numeric_limits<double>::max();
    const double margin = range.high > range.low ? halfWidthOf(range) * 0.05 : std::max(1.0, std::abs(range.low) * 0.1);
    return {std::max(-largest, range.low - margin), std::min(largest, range.high + margin)};
}

std::vector<double> roundTicks(Interval extent) {
    const double rough = halfWidthOf(extent) / 3;
    double step = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0})
        step *= step < rough ? factor : 1;
    std::vector<double> ticks;
    for (int i = 0; i < 8; ++i)
        if (const double tick = (std::ceil(extent.low / step) + i) * step; tick <= extent.high)
            ticks.push_back(tick);
    return ticks;
}

std::optional<Interval> expectedRange(const Meaning& meaning, std::size_t channel) {
    if (meaning.role == Role::Mask || channel >= meaning.channels.size())
        return {};
    const std::optional<Interval> nominal = meaning.nominalRange(channel);
    if (!nominal || !std::isfinite(halfWidthOf(*nominal)))
        return {};
    return hullOf(*nominal, {nominal->high, nominal->low});
}

WideScale::WideScale(const std::vector<Interval>& ranges) {
    for (const Interval range : ranges) {
        extent_ = hullOf(extent_, range);
        if (magnitudeOf(range) > 1e-300)
            finest_ = std::min(finest_, static_cast<int>(std::floor(std::log10(magnitudeOf(range)))) - 1);
    }
}

double WideScale::squeezed(double value) const {
    return std::copysign(std::log10(std::abs(value) + std::pow(10, finest_)) - finest_, value);
}

double WideScale::place(double value) const {
    return shareOf({squeezed(extent_.low), squeezed(extent_.high)}, squeezed(value));
}

std::vector<double> WideScale::ticks() const {
    std::vector<double> ticks{0};
    const auto add = [&](int power) {
        for (const double tick : {std::pow(10, power), -std::pow(10, power)})
            if (power > finest_ && extent_.low <= tick && tick <= extent_.high)
                ticks.push_back(tick);
    };
    for (int power = 0; power <= std::numeric_limits<double>::max_exponent10; ++power) {
        add(power);
        add(-power - 1);
    }
    return ticks;
}

} // namespace rangelens
