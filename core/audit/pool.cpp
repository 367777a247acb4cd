#include "core/audit/pool.h"

#include <algorithm>
#include <cmath>
#include <utility>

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
    const Interval known = totals_.range.value_or(*channel.range);
    totals_.range = {std::min(known.low, channel.range->low), std::max(known.high, channel.range->high)};

    const Histogram& bins = channel.histogram;
    const double width =
        bins.high / static_cast<double>(bins.counts.size()) - bins.low / static_cast<double>(bins.counts.size());
    auto hint = counts_.begin();
    for (std::size_t bin = 0; bin < bins.counts.size(); ++bin) {
        const double centre = bins.low + width * (static_cast<double>(bin) + 0.5);
        if (bins.counts[bin] == 0)
            continue;
        hint = counts_.try_emplace(hint, step_ == 0 ? centre : std::round(centre / step_) * step_, 0);
        (hint++)->second += bins.counts[bin];
    }
    constexpr std::size_t mostCounters = 4096;
    if (counts_.size() > mostCounters)
        coarsen();
}

void ChannelPool::coarsen() {
    constexpr double steps = 1024;
    step_ = std::exp2(std::ceil(std::log2(counts_.rbegin()->first / steps - counts_.begin()->first / steps)));
    for (const auto& [value, count] : std::exchange(counts_, {}))
        counts_[std::round(value / step_) * step_] += count;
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
    for (const auto& [value, count] : counts_) {
        const double share = low < high ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0;
        figures.histogram.counts[static_cast<std::size_t>(std::clamp(share * binCount, 0.0, binCount - 1.0))] += count;
    }
    return figures;
}

} // namespace rangelens
