#pragma once

#include "core/ops/site.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

struct Token {
    enum class Kind : std::uint8_t { Name, Number, String, Operator, EndOfLine, EndOfText };

    Kind kind = Kind::EndOfText;
    std::string_view text;
    Span span;
    /// The indentation of its statement's first line.
    int indentation = 0;
};

/// The tokens view `code`. Throws Halt.
std::vector<Token> tokenize(std::string_view code);

} // namespace rangelens
