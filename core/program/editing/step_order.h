#pragma once

#include "core/program/editing/text_edit.h"
#include "core/program/trace.h"

/// Edits of the item of a list of transforms, or of the statement such as `x = f(x)`, that a step is written in.
/// Each gives nothing unless the result is valid Python.
namespace rangelens {

struct MovedStep {
    std::string code;
    /// Where the last byte of the step is now.
    int byte = 0;
};

/// Swaps it with the one before (-1) or after (1).
std::optional<MovedStep> moveStep(std::string_view code, const Step& step, int direction);
/// The code with it turned into a comment that starts with "# off:".
std::optional<std::string> switchOff(std::string_view code, const Step& step);

struct OffStep {
    /// Its first line.
    std::string text;
    /// Switches it on again.
    TextEdit edit;
};

std::vector<OffStep> switchedOffSteps(std::string_view code);

} // namespace rangelens
