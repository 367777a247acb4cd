#include "core/analysis/badges.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

std::string kindBadge(const Value& value) {
    if (value.kind == Kind::Pil)
        return fmt::format("PIL {}", nameOf(value.mode));
    if (value.kind == Kind::Tensor && value.tensorType != TensorType::Plain)
        return value.tensorType == TensorType::Image ? "tv Image" : "tv Mask";
    return std::string(nameOf(value.kind));
}

void appendFactor(std::string& product, std::string_view factor) {
    product += product.empty() ? "" : "×";
    product += factor;
}

void addShape(const Value& value, Badges& badges) {
    const bool isPil = value.kind == Kind::Pil;
    for (const Index length : isPil ? Shape{value.array.dim(1), value.array.dim(0)} : value.shape())
        appendFactor(badges.shape, std::to_string(length));
    for (const char letter : isPil ? std::string("WH") : value.meaning.axes)
        appendFactor(badges.axes, {&letter, 1});
    if (value.ndim() == 0)
        badges.shape = "scalar";
}

} // namespace

Badges badgesOf(const Value& value, const Statistics& statistics) {
    Badges badges{.kind = kindBadge(value), .dtype = std::string(nameOf(value.dtype()))};
    addShape(value, badges);
    const std::optional<Interval> range = statistics.range();
    if (range)
        badges.range = formatRange(*range);
    if (statistics.nan() > 0)
        badges.alerts.emplace_back("NaN");
    if (statistics.infinite() > 0)
        badges.alerts.emplace_back("Inf");
    if (range && range->low == range->high && badges.alerts.empty() && value.array.size() > 1)
        badges.alerts.emplace_back("constant");
    if (value.array.size() == 0)
        badges.alerts.emplace_back("empty");
    return badges;
}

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
