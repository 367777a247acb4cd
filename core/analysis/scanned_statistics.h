#pragma once

#include "core/analysis/statistics.h"

namespace rangelens {

/// The figures of one channel that has no tally, from two passes over its values.
ChannelStatistics scannedStatistics(const Array& channel);

} // namespace rangelens
