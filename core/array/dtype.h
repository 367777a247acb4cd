#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rangelens {

enum class DType : std::uint8_t {
    Bool,
    UInt8,
    Int8,
    UInt16,
    Int16,
    UInt32,
    Int32,
    UInt64,
    Int64,
    Float16,
    BFloat16,
    Float32,
    Float64,
};

/// As NumPy and torch spell it: "uint8".
std::string_view nameOf(DType dtype);
std::optional<DType> dtypeNamed(std::string_view name);
int byteSize(DType dtype);

constexpr bool isFloat(DType dtype) {
    return dtype >= DType::Float16;
}
constexpr bool isInteger(DType dtype) {
    return dtype != DType::Bool && !isFloat(dtype);
}
constexpr bool isHalfPrecision(DType dtype) {
    return dtype == DType::Float16 || dtype == DType::BFloat16;
}
bool isSigned(DType dtype);

/// The finite extremes. Those of 64-bit integers are rounded to the nearest double.
double lowestOf(DType dtype);
double highestOf(DType dtype);

} // namespace rangelens
