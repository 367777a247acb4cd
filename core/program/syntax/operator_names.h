#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace rangelens {

struct BinaryOperator {
    std::string_view text;
    /// In Python's `operator` module.
    std::string_view function;
    /// Higher binds tighter. Comparisons have 0.
    int strength;
};

inline const BinaryOperator* findBinaryOperator(std::string_view text) {
    static constexpr std::array<BinaryOperator, 19> operators = {{
        {"==", "eq", 0},       {"!=", "ne", 0}, {"<", "lt", 0},     {"<=", "le", 0},  {">", "gt", 0},
        {">=", "ge", 0},       {"|", "or_", 1}, {"^", "xor", 2},    {"&", "and_", 3}, {"<<", "lshift", 4},
        {">>", "rshift", 4},   {"+", "add", 5}, {"-", "sub", 5},    {"*", "mul", 6},  {"/", "truediv", 6},
        {"//", "floordiv", 6}, {"%", "mod", 6}, {"@", "matmul", 6}, {"**", "pow", 7},
    }};
    const auto* found = std::ranges::find_if(operators, [&](auto& item) { return item.text == text; });
    return found == operators.end() ? nullptr : found;
}

} // namespace rangelens
