#pragma once

#include "core/analysis/statistics.h"

namespace rangelens {

/// One channel's figures over many images, in memory that does not grow with their number.
class ChannelPool {
public:
    void add(const ChannelStatistics& channel);
    /// The range, mean and deviation are exact. The histogram is put together from the centres of each image's bins.
    ChannelStatistics figures() const;

private:
    void widen();
    std::size_t binOf(double value) const;
    double centreOf(std::size_t bin) const { return origin_ + step_ * (static_cast<double>(bin) + 0.5); }

    ChannelStatistics totals_;
    long double mean_ = 0;
    /// Of the distances from the mean.
    long double squares_ = 0;
    /// Fine bins that span all values so far, from `origin_` on. They are laid out afresh when a value falls outside.
    std::vector<Index> counts_;
    double origin_ = 0;
    double step_ = 0;
};

} // namespace rangelens
