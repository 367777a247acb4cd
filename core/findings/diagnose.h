#pragma once

#include "core/analysis/statistics.h"
#include "core/findings/finding.h"
#include "core/program/run.h"

#include <span>

namespace rangelens {

/// Alarms first, each in the order of its stage, with the consequences folded under their cause. Runs nothing, so it
/// is quick. `statistics`, if given, has each stage's figures and saves measuring them again.
std::vector<Finding> diagnose(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                              std::span<const Statistics> statistics = {});

/// Gives the findings of `trace` their fixes, by trying each rule's proposals on the real inputs.
void addFixes(std::vector<Finding>& findings, const Trace& trace, const Program& program, const Inputs& inputs,
              const Expectations& expectations, const std::stop_token& stop = {});

bool hasError(const std::vector<Finding>& findings);

} // namespace rangelens
