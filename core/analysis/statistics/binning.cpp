#include "core/analysis/statistics/binning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace rangelens {
namespace {

/// With fewer distinct values than this, even spacing may be chance, and thin bars show them better.
constexpr std::size_t fewestLevels = 12;
/// How far from its level a value may lie, in steps. float16 moves 8-bit levels by up to 0.06.
constexpr double levelTolerance = 0.25;

bool isWholeNumber(double value) {
    return value == std::floor(value);
}

/// Whether two values are so close that a bin would span hundreds of such levels, and so show no comb. It is quick, and
/// misses some pairs.
bool hasCloseValues(const std::vector<double>& values, Interval range) {
    constexpr double cells = 1 << 17;
    const double perUnit = cells / (range.high - range.low);
    std::array<double, 2048> latest{};
    latest.fill(-cells);
    return std::isnormal(perUnit) && std::ranges::any_of(values, [&](double value) {
               const double position = (value - range.low) * perUnit;
               const double other = std::exchange(latest[static_cast<std::size_t>(position) % latest.size()], position);
               return other != position && std::abs(other - position) < 1;
           });
}

/// The distance between neighbouring levels, if the values lie on evenly spaced ones.
std::optional<double> levelStep(std::vector<double> values) {
    if (!std::ranges::is_sorted(values))
        std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() < fewestLevels)
        return {};
    std::vector<double> gaps;
    for (std::size_t i = 1; i < values.size(); ++i)
        gaps.push_back(values[i] - values[i - 1]);

    // One gap carries the rounding of two values; the mean of all single steps hardly any.
    const double smallest = *std::ranges::min_element(gaps);
    constexpr double halfwayToTwoSteps = 1.5;
    double total = 0;
    double singles = 0;
    for (const double gap : gaps) {
        if (gap <= halfwayToTwoSteps * smallest) {
            total += gap;
            ++singles;
        }
    }
    double steps = 0;
    for (const double gap : gaps)
        steps += std::round(gap * singles / total);

    const double step = (values.back() - values.front()) / steps;
    const auto isOnLevel = [&](double value) {
        const double level = (value - values.front()) / step;
        return std::abs(level - std::round(level)) <= levelTolerance;
    };
    return std::ranges::all_of(values, isOnLevel) ? std::optional(step) : std::nullopt;
}

Histogram plainBins(Interval range) {
    return {range.low, range.high, std::vector<Index>(maxBins)};
}

Histogram binsAroundLevels(Interval range, double step) {
    const double levels = std::round((range.high - range.low) / step) + 1;
    const double levelsPerBin = std::ceil(levels / maxBins);
    const double bins = std::ceil(levels / levelsPerBin);
    const double low = range.low - step / 2;
    const double high = low + bins * levelsPerBin * step;
    if (!std::isfinite(high) || low >= range.low || high <= range.high)
        return plainBins(range);
    return {low, high, std::vector<Index>(static_cast<std::size_t>(bins))};
}

Histogram binAround(double value) {
    const double margin = std::max(0.5, std::abs(value) * 0x1p-40);
    return {std::max(value - margin, lowestOf(DType::Float64)), std::min(value + margin, highestOf(DType::Float64)),
            std::vector<Index>(1)};
}

double safeScaleFor(Interval range) {
    const double largest = std::max(std::abs(range.low), std::abs(range.high));
    return largest == 0 ? 1 : std::ldexp(1.0, -std::clamp(std::ilogb(largest), -1000, 1000));
}

} // namespace

Histogram chooseBins(Interval range, std::vector<double> examples) {
    if (range.low == range.high)
        return binAround(range.low);
    const bool whole =
        isWholeNumber(range.low) && isWholeNumber(range.high) && std::ranges::all_of(examples, isWholeNumber);
    if (whole && range.high - range.low < maxBins)
        return binsAroundLevels(range, 1);
    if (const auto step = !whole && hasCloseValues(examples, range) ? std::nullopt : levelStep(std::move(examples)))
        return binsAroundLevels(range, *step);
    return whole ? binsAroundLevels(range, 1) : plainBins(range);
}

BinFinder::BinFinder(const Histogram& histogram)
    : scale(safeScaleFor({histogram.low, histogram.high})),
      low(histogram.low * scale),
      binsPerUnit(static_cast<double>(histogram.counts.size()) / (histogram.high * scale - low)),
      last(static_cast<int>(histogram.counts.size()) - 1) {}

} // namespace rangelens
