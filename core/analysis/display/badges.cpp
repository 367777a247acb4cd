#include "core/analysis/display/badges.h"

#include "core/array/listing.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

std::string kindBadge(const Value& value) {
    if (value.kind == Kind::Pil)
        return fmt::format("PIL {}", nameOf(value.mode));
    if (value.kind == Kind::Tensor && value.tensorType != TensorType::Plain)
        return value.tensorType == TensorType::Image ? "tv Image" : "tv Mask";
    return std::string(nameOf(value.kind));
}

void addShape(const Value& value, Badges& badges) {
    const bool isPil = value.kind == Kind::Pil;
    const Shape shape = isPil ? Shape{value.array.dim(1), value.array.dim(0)} : value.shape();
    badges.shape = shape.empty() ? "scalar" : listed(shape, [](Index length) { return std::to_string(length); }, "×");
    badges.axes =
        listed(isPil ? std::string("WH") : value.meaning.axes, [](char letter) { return std::string(1, letter); }, "×");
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

} // namespace rangelens
