#pragma once

#include "core/analysis/statistics.h"
#include "core/program/trace.h"

#include <vector>

namespace rangelens {

/// A trace, and the figures of each of its stages.
struct Inspection {
    explicit Inspection(Trace traced);

    Trace trace;
    std::vector<Statistics> statistics;
};

} // namespace rangelens
