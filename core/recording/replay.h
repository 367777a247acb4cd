#pragma once

#include "core/io/recording.h"
#include "core/program/run.h"

namespace rangelens {

/// Runs a recorded torchvision step on `values` as RangeLens would. The first stages of the trace are those values. It
/// has a problem if the step raises, or is not one that RangeLens knows.
Trace replayStep(const RecordedStep& step, const std::vector<Value>& values, const Inputs& inputs,
                 const std::stop_token& stop);

/// Whether the two are equal, but for where torch differs from itself between processors.
bool reproduces(const Value& computed, const Value& recorded);

} // namespace rangelens
