#pragma once

#include "core/analysis/inspection.h"
#include "core/analysis/labels.h"
#include "core/findings/diagnose.h"
#include "core/recording/playback.h"

namespace rangelens {

/// A run of a program with its figures, and its findings with their fixes: all that `inspect` reports.
struct Review : Inspection {
    Review(const Program& program, const Inputs& inputs, const Expectations& expected)
        : Inspection(traceOf(program, inputs)),
          expectations(expected),
          role(inputs.role),
          labels(labelTablesOf(trace, hasLossyMask(inputs))),
          findings(diagnose(trace, inputs, expected, statistics)) {
        addFixes(findings, trace, program, inputs, expected);
    }

    Expectations expectations;
    /// What the file was taken for.
    Role role;
    /// One per stage; empty for those that are no mask.
    std::vector<std::optional<LabelTable>> labels;
    std::vector<Finding> findings;
};

} // namespace rangelens
