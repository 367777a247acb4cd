#pragma once

#include "core/program/trace.h"

namespace rangelens {

/// A stage for a step that RangeLens does not know, with the operation, the meaning and the `inferred` that the values
/// before and after it show.
Stage inferStage(const Value& before, Value after);

/// The operation of a stage that the user handed to the helper.
const Operation& handedInOperation();
/// That of a step that left no values to tell what it did.
const Operation& unknownOperation();

} // namespace rangelens
