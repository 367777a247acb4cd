#include "core/analysis/inspection.h"

namespace rangelens {

Inspection::Inspection(Trace traced) : trace(std::move(traced)) {
    statistics.reserve(trace.stages.size());
    for (const Stage& stage : trace.stages)
        statistics.push_back(statisticsOf(stage.value));
}

} // namespace rangelens
