#pragma once

#include "core/analysis/statistics.h"

#include <map>

namespace rangelens {

/// One channel's figures over many images, in memory that does not grow with their number.
class ChannelPool {
public:
    void add(const ChannelStatistics& channel);
    /// The range, mean and deviation are exact. The histogram is put together from the centres of each image's bins.
    ChannelStatistics figures() const;

private:
    void coarsen();

    ChannelStatistics totals_;
    long double mean_ = 0;
    /// Of the distances from the mean.
    long double squares_ = 0;
    /// Counts by the multiple of `step_` that a value is nearest to.
    std::map<double, Index> counts_;
    double step_ = 0;
};

} // namespace rangelens
