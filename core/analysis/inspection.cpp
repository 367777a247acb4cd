#include "core/analysis/inspection.h"

namespace rangelens {

Inspection::Inspection(Trace traced) : trace(std::move(traced)) {
    statistics.reserve(trace.stages.size());
    for (const Stage& stage : trace.stages) {
        const int input = stage.inputs.empty() ? -1 : stage.inputs.front();
        statistics.push_back(input < 0 ? statisticsOf(stage.value)
                                       : statisticsAfter(trace.stages[input].value, statistics[input], stage.value));
    }
}

} // namespace rangelens
