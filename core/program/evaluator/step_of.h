#pragma once

#include "core/ops/call.h"
#include "core/program/trace.h"

namespace rangelens {

/// What the call says about itself, without the values.
Step stepOf(const Call& call);

/// Code on one line.
std::string withSingleSpaces(std::string_view code);

} // namespace rangelens
