#include "core/program/syntax/literals.h"

#include <charconv>

namespace rangelens {

std::optional<Object> numberLiteral(std::string_view token) {
    std::string digits(token);
    std::erase(digits, '_');
    const char* end = digits.data() + digits.size();
    const std::size_t prefix = digits.size() > 2 && digits[0] == '0'
                                   ? std::string_view("xob").find(static_cast<char>(digits[1] | 0x20))
                                   : std::string_view::npos;
    const bool hasPrefix = prefix != std::string_view::npos;
    if (hasPrefix || digits.find_first_of(".eE") == std::string::npos) {
        std::int64_t integer = 0;
        const auto [stop, error] = std::from_chars(digits.data() + (hasPrefix ? 2 : 0), end, integer,
                                                   hasPrefix ? std::array{16, 8, 2}[prefix] : 10);
        return stop == end && error == std::errc{} ? std::optional<Object>(integer) : std::nullopt;
    }
    double real = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, real);
    return stop == end && error == std::errc{} ? std::optional<Object>(real) : std::nullopt;
}

std::optional<std::string> stringLiteral(std::string_view token) {
    const std::size_t opening = token.find_first_of("'\"");
    const std::string_view prefix = token.substr(0, opening);
    if (prefix.find_first_of("fFbB") != std::string_view::npos)
        return std::nullopt;
    const std::size_t quotes = token.substr(opening).starts_with(std::string(3, token[opening])) ? 3 : 1;
    const std::string_view body = token.substr(opening + quotes, token.size() - opening - 2 * quotes);
    if (prefix.find_first_of("rR") != std::string_view::npos)
        return std::string(body);

    std::string text;
    for (std::size_t at = 0; at < body.size(); ++at) {
        if (body[at] != '\\') {
            text += body[at];
            continue;
        }
        const char escaped = body[++at];
        if (const std::size_t known = std::string_view("\\'\"ntrabfv").find(escaped); known != std::string_view::npos)
            text += "\\'\"\n\t\r\a\b\f\v"[known];
        else if (std::string_view("xuUN01234567\r\n").contains(escaped))
            return std::nullopt;
        else
            text += {'\\', escaped};
    }
    return text;
}

} // namespace rangelens
