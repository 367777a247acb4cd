#pragma once

#include "core/findings/finding.h"
#include "core/findings/measurements.h"
#include "core/program/engine.h"

namespace rangelens {

/// Alarms first, each in the order of its stage, with the consequences folded under their cause. Runs nothing, so it
/// is quick.
std::vector<Finding> diagnose(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                              const Measurements& known = {});

/// Gives the findings of `trace` their fixes, by trying each rule's proposals on the real inputs. An engine that
/// cannot run edited sources gives none.
void addFixes(std::vector<Finding>& findings, const Trace& trace, const Engine& engine, const Program& program,
              const Inputs& inputs, const Expectations& expectations, const std::stop_token& stop = {});

bool hasError(const std::vector<Finding>& findings);

} // namespace rangelens
