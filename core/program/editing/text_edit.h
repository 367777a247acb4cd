#pragma once

#include "core/ops/site.h"

#include <string>
#include <string_view>

namespace rangelens {

/// Replaces bytes `begin` to `end` of a file's UTF-8 text.
struct TextEdit {
    int begin = 0;
    int end = 0;
    std::string text;
    /// As a span names it.
    std::string_view file = {};
};

inline TextEdit replacing(Span span, std::string text) {
    return {span.begin, span.end, std::move(text), span.file};
}

/// Whether it holds more than comments and blank lines.
bool hasStatement(std::string_view code);

std::string applied(std::string_view code, const TextEdit& edit);

/// The line break and indentation before `at`. Empty if other code comes before it on its line.
std::string lineStartBefore(std::string_view code, int at);

/// Adds a transform, given as a menu entry's code, to the program's last list of steps: after the step that contains
/// byte `cursor`, or else at the end. It copies the list's layout and the prefix of its steps, and starts a list if
/// there is none.
TextEdit addStep(std::string_view code, std::string_view step, int cursor = -1);

} // namespace rangelens
