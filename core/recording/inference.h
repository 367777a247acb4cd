#pragma once

#include "core/program/trace.h"

namespace rangelens {

/// A stage for a step that RangeLens does not know, with the effect and the meaning that the values before and after it
/// show.
Stage inferStage(const Value& before, Value after);

/// Stands for whatever Python ran, and for a value that it handed in.
const Operation& recordedOperation();

} // namespace rangelens
