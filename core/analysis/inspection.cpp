#include "core/analysis/inspection.h"

namespace rangelens {

Inspection::Inspection(Trace traced, const KnownStatistics& known, const std::stop_token& stop)
    : trace(std::move(traced)) {
    statistics.reserve(trace.stages.size());
    for (const Stage& stage : trace.stages) {
        if (stop.stop_requested())
            return;
        const Statistics* earlier = known ? known(stage.value) : nullptr;
        const int input = stage.inputs.empty() ? -1 : stage.inputs.front();
        statistics.push_back(earlier != nullptr ? *earlier
                             : input < 0 ? statisticsOf(stage.value)
                                         : statisticsAfter(trace.stages[input].value, statistics[input], stage.value));
    }
}

} // namespace rangelens
