#pragma once

#include "core/analysis/inspection.h"
#include "core/analysis/labels/labels.h"
#include "core/findings/diagnose.h"

namespace rangelens {

/// A run of a program with its figures, and its findings with their fixes: all that `inspect` reports.
struct Review : Inspection, Diagnosis {
    /// For the window, which has to answer each keystroke quickly.
    struct Haste {
        /// After it, the review is useless.
        std::stop_token stop;
        KnownStatistics known;
        /// A `Checkup` can add the further runs and the fixes later.
        bool runsOnlyOnce;
    };

    Review(const Program& program, const Inputs& inputs, const Expectations& expected);
    Review(const Engine& engine, const Program& program, const Inputs& inputs, const Expectations& expected,
           const Haste& haste = {});

    Expectations expectations;
    /// What the file was taken for.
    Role role;
    LabelTables labels;
};

} // namespace rangelens
