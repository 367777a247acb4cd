#include "core/audit/pool.h"

#include "core/analysis/display/chart_scales.h"

#include <algorithm>
#include <cmath>

namespace rangelens {

void ChannelPool::add(const ChannelStatistics& channel) {
    if (totals_.name.empty())
        totals_.name = channel.name;
    totals_.nan += channel.nan;
    totals_.infinite += channel.infinite;
    if (!channel.range)
        return;
    const auto before = static_cast<long double>(totals_.finite);
    const auto added = static_cast<long double>(channel.finite);
    const long double distance = *channel.mean - mean_;
    mean_ += distance * added / (before + added);
    squares_ +=
        *channel.deviation * *channel.deviation * added + distance * distance * before * added / (before + added);
    totals_.finite += channel.finite;
    totals_.range = hullOf(totals_.range.value_or(*channel.range), *channel.range);

    const Histogram& bins = channel.histogram;
    const double width =
        bins.high / static_cast<double>(bins.counts.size()) - bins.low / static_cast<double>(bins.counts.size());
    if (counts_.empty() || totals_.range->low < origin_ || totals_.range->high > centreOf(counts_.size()))
        widen();
    for (std::size_t bin = 0; bin < bins.counts.size(); ++bin)
        counts_[binOf(bins.low + width * (static_cast<double>(bin) + 0.5))] += bins.counts[bin];
}

std::size_t ChannelPool::binOf(double value) const {
    const double position = value / step_ - origin_ / step_;
    return position > 0 ? static_cast<std::size_t>(std::min(position, static_cast<double>(counts_.size() - 1))) : 0;
}

/// Leaves as much room again on each side, so that it is rarely needed.
void ChannelPool::widen() {
    constexpr std::size_t fineBins = 12288;
    const ChannelPool old = *this;
    const auto [low, high] = *totals_.range;
    step_ = std::max((high / fineBins - low / fineBins) * 3, 1e-30);
    origin_ = std::max(low - step_ * (fineBins / 3.0), lowestOf(DType::Float64));
    counts_.assign(fineBins, 0);
    for (std::size_t bin = 0; bin < old.counts_.size(); ++bin)
        counts_[binOf(old.centreOf(bin))] += old.counts_[bin];
}

ChannelStatistics ChannelPool::figures() const {
    ChannelStatistics figures = totals_;
    if (!figures.range)
        return figures;
    figures.mean = static_cast<double>(mean_);
    figures.deviation = static_cast<double>(std::sqrt(squares_ / figures.finite));
    // A divisor of 256, so that 8-bit levels fall evenly into the bins.
    constexpr int binCount = 64;
    const auto [low, high] = *figures.range;
    figures.histogram = {low, high, std::vector<Index>(low < high ? binCount : 1)};
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        const double share = low < high ? shareOf({low, high}, centreOf(bin)) : 0;
        figures.histogram.counts[static_cast<std::size_t>(std::clamp(share * binCount, 0.0, binCount - 1.0))] +=
            counts_[bin];
    }
    return figures;
}

} // namespace rangelens
