#pragma once

#include "core/program/engine.h"

namespace rangelens {

/// For a recording, the engine that plays it back, whatever the program; its trace's code lists the steps, one to a
/// line. For any other file, the built-in engine.
const Engine& engineFor(const InputFile& file);
/// The same, unless a program or an entry asks for one of the recording's arrays.
const Engine& engineFor(const Program& program, const Inputs& inputs);

} // namespace rangelens
