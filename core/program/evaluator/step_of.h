#pragma once

#include "core/ops/call.h"
#include "core/program/syntax/syntax.h"
#include "core/program/trace.h"

namespace rangelens {

/// What the call says about itself, without the values.
Step stepOf(const Call& call);

/// Empty unless the argument is written inside `call`.
std::string_view textOf(const Argument& argument, const Node& call);
/// Code on one line.
std::string withSingleSpaces(std::string_view code);

} // namespace rangelens
