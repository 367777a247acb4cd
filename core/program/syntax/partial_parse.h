#pragma once

#include "core/program/syntax/halt.h"
#include "core/program/syntax/syntax.h"

namespace rangelens {

/// For text that may be half typed. If it does not parse, the tree's `code` is null.
inline SyntaxTree parsedOrEmpty(std::string_view code, std::string_view file = {}) {
    try {
        return parse(code, file);
    } catch (const Halt&) {
        return {};
    }
}

} // namespace rangelens
