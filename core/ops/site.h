#pragma once

#include <string>
#include <vector>

namespace rangelens {

/// Bytes `begin` to `end` of a source file's UTF-8 text, exactly as the user gave it.
struct Span {
    int begin = 0;
    int end = 0;
    /// Of `begin`, from 1. Zero for what is not written in the program, such as the opening of the file.
    int line = 0;
    /// From `lastingFileName`. Empty for code that has no file, such as a paste.
    std::string_view file = {};

    bool isWritten() const { return line > 0; }
    /// Other bytes of the same file.
    Span between(int from, int to) const { return {from, to, line, file}; }
    bool operator==(const Span&) const = default;
};

/// A copy that lives as long as the process, since findings outlive their trace.
std::string_view lastingFileName(const std::string& name);

struct ArgumentSite {
    /// The parameter that it fills, once the call is bound.
    std::string parameter;
    bool byKeyword = false;
    /// With the keyword, if there is one.
    Span whole;
    Span value;
};

/// Where a step is written. For a transform that is where it is constructed, not where it is applied.
struct Site {
    Span whole;
    /// `transforms.Resize` in a call; the left operand of an operator.
    Span callee;
    std::vector<ArgumentSite> arguments;
};

} // namespace rangelens
