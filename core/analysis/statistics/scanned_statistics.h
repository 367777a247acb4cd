#pragma once

#include "core/analysis/statistics.h"

namespace rangelens {

/// The figures of a few channels of an array that has no tally, from two passes over their values.
std::vector<ChannelStatistics> scannedStatistics(std::span<const Array> channels);

} // namespace rangelens
