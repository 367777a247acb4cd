#pragma once

#include "core/analysis/statistics.h"
#include "core/program/trace.h"

#include <stop_token>
#include <vector>

namespace rangelens {

/// Gives the figures of a value that was measured before, or null.
using KnownStatistics = std::function<const Statistics*(const Value&)>;

/// A trace, and the figures of each of its stages.
struct Inspection {
    /// After `stop`, figures are missing.
    explicit Inspection(Trace traced, const KnownStatistics& known = {}, const std::stop_token& stop = {});

    Trace trace;
    std::vector<Statistics> statistics;
};

} // namespace rangelens
