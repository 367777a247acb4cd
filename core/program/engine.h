#pragma once

#include "core/program/run.h"

namespace rangelens {

/// A way to get a `Trace`. Callers ask what it can do, never which engine it is.
class Engine {
public:
    struct Abilities {
        bool runsEditedSources = false;
        /// `run` may be called from several threads at once.
        bool runsInParallel = false;
        /// What one run costs, where the built-in engine's is 1.
        int costOfRun = 1;
    };

    virtual ~Engine() = default;

    virtual Abilities abilities() const = 0;
    /// Never throws: whatever goes wrong is the trace's problem. After `stop`, it returns early with a useless trace.
    virtual Trace run(const Program& program, const Inputs& inputs, const std::stop_token& stop) const = 0;
};

/// Evaluates the code itself, with no Python.
const Engine& builtInEngine();

} // namespace rangelens
