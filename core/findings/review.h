#pragma once

#include "core/analysis/inspection.h"
#include "core/analysis/labels.h"
#include "core/findings/diagnose.h"

namespace rangelens {

/// A run of a program with its figures, and its findings with their fixes: all that `inspect` reports.
struct Review : Inspection {
    Review(const Program& program, const Inputs& inputs, const Expectations& expected);

    Expectations expectations;
    /// What the file was taken for.
    Role role;
    LabelTables labels;
    std::vector<Finding> findings;
};

} // namespace rangelens
