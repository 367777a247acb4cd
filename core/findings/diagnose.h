#pragma once

#include "core/findings/finding.h"
#include "core/findings/measurements.h"
#include "core/program/engine.h"

namespace rangelens {

struct Diagnosis {
    /// Alarms first, with the consequences folded under their cause.
    std::vector<Finding> findings;
    /// "No findings" may be said only if this is empty.
    std::vector<Unchecked> unchecked;
    /// How many seeds were tried.
    Index draws = 1;

    bool isClean() const { return findings.empty() && unchecked.empty(); }
};

/// The checks of one program on one file. It refers to its arguments.
struct Checkup {
    const Engine& engine;
    const Program& program;
    const Inputs& inputs;
    const Expectations& expectations;
    /// After it, the results are useless.
    std::stop_token stop = {};
    /// From one draw's seed to the next.
    std::uint64_t seedStep = 1;

    /// Of the program's own run, `trace`, and of a mask that it never opened. It does not run the code, so it is quick.
    Diagnosis diagnose(const Trace& trace, const Measurements& known = {}) const;
    /// Adds what `trace` cannot show: further draws of random code, and the pipelines that the code never applies.
    void addFurtherRuns(Diagnosis& diagnosis, const Trace& trace) const;
    void addFixes(std::vector<Finding>& findings, const Trace& trace, const Measurements& known = {}) const;
};

/// Whether `trace` leaves `addFurtherRuns` anything to do.
bool needsFurtherRuns(const Trace& trace, const Program& program);

/// The finding for a run in which Python raises, unless one of `findings` explains that already.
std::optional<Finding> findingOfException(const Trace& trace, const std::vector<Finding>& findings);

bool hasError(const std::vector<Finding>& findings);
bool reaches(const std::vector<Finding>& findings, Severity severity);

} // namespace rangelens
