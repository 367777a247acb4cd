#include "core/analysis/number_text.h"

#include <fmt/core.h>

#include <cmath>

namespace rangelens {

std::string formatNumber(double number, int digits) {
    if (std::isnan(number))
        return "NaN";
    if (std::isinf(number))
        return number > 0 ? "Inf" : "-Inf";
    if (number == 0)
        return "0";
    // Beyond 2^53 every double is whole, and its last digits mean nothing.
    const double size = std::abs(number);
    const bool inFull = size <= 0x1p53 && (number == std::floor(number) || size >= std::pow(10.0, digits) - 0.5);
    return inFull ? fmt::format("{:.0f}", number) : fmt::format("{:.{}g}", number, digits);
}

std::string formatRange(Interval range) {
    int digits = 3;
    while (digits < 17 && range.low != range.high &&
           formatNumber(range.low, digits) == formatNumber(range.high, digits))
        ++digits;
    // 1.001 wraps around where 1 does not, so it must not pass for 1.
    const auto end = [&](double number) {
        int needed = digits;
        while (needed < 17 && std::abs(number) > 1 && formatNumber(std::abs(number), needed) == "1")
            ++needed;
        return formatNumber(number, needed);
    };
    return end(range.low) + ".." + end(range.high);
}

std::string formatTerm(double number, int digits) {
    return (number < 0 ? " - " : " + ") + formatNumber(std::abs(number), digits);
}

std::string formatCount(Index count) {
    std::string text = std::to_string(count);
    for (auto at = std::ssize(text) - 3; at > (count < 0 ? 1 : 0); at -= 3)
        text.insert(text.begin() + at, ',');
    return text;
}

std::string formatShare(Index part, Index whole) {
    if (part <= 0)
        return "0%";
    if (part >= whole)
        return "100%";
    const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    if (percent < 0.1)
        return "<0.1%";
    if (percent > 99.9)
        return ">99.9%";
    return fmt::format("{:.{}f}%", percent, percent < 0.95 || percent > 99.05 ? 1 : 0);
}

} // namespace rangelens
