#pragma once

#include "core/program/halt.h"
#include "core/program/syntax.h"

namespace rangelens {

/// For text that may be half typed. If it does not parse, the tree's `code` is null.
inline SyntaxTree parsedOrEmpty(std::string_view code) {
    try {
        return parse(code);
    } catch (const Halt&) {
        return {};
    }
}

} // namespace rangelens
