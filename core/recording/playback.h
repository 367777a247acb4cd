#pragma once

#include "core/program/run.h"

namespace rangelens {

/// The stages that the Python helper recorded in `inputs.file`. The trace's code lists the steps, one to a line. Never
/// throws: a damaged file is the trace's problem.
Trace playRecording(const Inputs& inputs, const std::stop_token& stop = {});

/// A recording's own stages, unless a program or an entry asks for one of its arrays. For any other file, the
/// program's.
Trace traceOf(const Program& program, const Inputs& inputs, const std::stop_token& stop = {});

} // namespace rangelens
