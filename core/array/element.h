#pragma once

#include "core/array/dtype.h"

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

/// Compiles a loop for AVX2 as well as for the baseline; the processor picks at start-up.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define RANGELENS_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
/// For AVX-512 too, where arithmetic and not the memory sets the pace.
#define RANGELENS_WIDELY_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define RANGELENS_VECTORISED
#define RANGELENS_WIDELY_VECTORISED
#endif

namespace rangelens {

struct Float16 {
    std::uint16_t bits;
};
struct BFloat16 {
    std::uint16_t bits;
};

inline float widen(BFloat16 value) {
    return std::bit_cast<float>(std::uint32_t{value.bits} << 16);
}

inline float widen(Float16 value) {
    const std::uint32_t magnitude = (value.bits & 0x7fffU) << 13;
    // Multiplying moves the exponent to float32's bias, and normalises subnormals on the way.
    const auto finite = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) * 0x1p112F);
    const std::uint32_t special = magnitude >= 0x0f800000U ? 0x7f800000U : 0U;
    return std::bit_cast<float>(finite | special | ((value.bits & 0x8000U) << 16));
}

inline BFloat16 toBFloat16(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t rounded = (bits + 0x7fffU + ((bits >> 16) & 1U)) >> 16;
    return {static_cast<std::uint16_t>((bits & 0x7fffffffU) > 0x7f800000U ? 0x7fc0U : rounded)};
}

inline Float16 toFloat16(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = bits & 0x7fffffffU;
    const std::uint32_t normal = (magnitude - (112U << 23) + 0xfffU + ((magnitude >> 13) & 1U)) >> 13;
    // Adding one half leaves exactly the ten bits of a subnormal, rounded to even by the processor.
    const std::uint32_t subnormal = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) - 0x3f000000U;
    std::uint32_t result = magnitude < (113U << 23) ? subnormal : normal;
    result = magnitude >= (143U << 23) ? 0x7c00U : result;
    result = magnitude > 0x7f800000U ? 0x7e00U : result;
    return {static_cast<std::uint16_t>(result | ((bits >> 16) & 0x8000U))};
}

template <class T>
constexpr bool isHalfType = std::is_same_v<T, Float16> || std::is_same_v<T, BFloat16>;

/// Truncates as x86-64 does: NaN and values out of range give the lowest integer. C++ leaves those undefined.
template <class Integer, class Real>
Integer truncated(Real value) {
    constexpr Integer lowest = std::numeric_limits<Integer>::min();
    constexpr auto bound = static_cast<Real>(lowest);
    return static_cast<Integer>(value > bound && value < -bound ? value : bound);
}

/// One value of a cast, as NumPy and torch both do it.
template <class To, class From>
To convertElement(From value) {
    if constexpr (std::is_same_v<To, From>)
        return value;
    else if constexpr (isHalfType<From>)
        return convertElement<To>(widen(value));
    else if constexpr (std::is_same_v<To, Float16>)
        return toFloat16(static_cast<float>(value));
    else if constexpr (std::is_same_v<To, BFloat16>)
        return toBFloat16(static_cast<float>(value));
    else if constexpr (std::is_same_v<To, bool>)
        return value != 0;
    else if constexpr (!std::is_floating_point_v<From> || std::is_floating_point_v<To>)
        return static_cast<To>(value); // NOLINT(bugprone-signed-char-misuse): int8 is a number here
    else if constexpr (std::is_same_v<To, std::uint64_t>)
        return value >= 0x1p63
                   ? static_cast<To>(truncated<std::int64_t>(value - static_cast<From>(0x1p63))) ^ (1ULL << 63)
                   : static_cast<To>(truncated<std::int64_t>(value));
    else if constexpr (sizeof(To) == 8 || std::is_same_v<To, std::uint32_t>)
        return static_cast<To>(truncated<std::int64_t>(value));
    else
        return static_cast<To>(truncated<std::int32_t>(value));
}

/// Calls `visitor` with a value of the C++ type that stores `dtype`.
template <class Visitor>
constexpr decltype(auto) visitElementType(DType dtype, const Visitor& visitor) {
    switch (dtype) {
    case DType::Bool: return visitor(bool{});
    case DType::UInt8: return visitor(std::uint8_t{});
    case DType::Int8: return visitor(std::int8_t{});
    case DType::UInt16: return visitor(std::uint16_t{});
    case DType::Int16: return visitor(std::int16_t{});
    case DType::UInt32: return visitor(std::uint32_t{});
    case DType::Int32: return visitor(std::int32_t{});
    case DType::UInt64: return visitor(std::uint64_t{});
    case DType::Int64: return visitor(std::int64_t{});
    case DType::Float16: return visitor(Float16{});
    case DType::BFloat16: return visitor(BFloat16{});
    case DType::Float32: return visitor(float{});
    case DType::Float64: break;
    }
    return visitor(double{});
}

/// For code that only moves values: calls `visitor` with an unsigned integer of that many bytes.
template <class Visitor>
decltype(auto) visitElementSize(int bytes, const Visitor& visitor) {
    switch (bytes) {
    case 1: return visitor(std::uint8_t{});
    case 2: return visitor(std::uint16_t{});
    case 4: return visitor(std::uint32_t{});
    default: return visitor(std::uint64_t{});
    }
}

template <class T>
constexpr DType dtypeOf = [] {
    auto dtype = DType::Bool;
    while (!visitElementType(dtype, [](auto element) { return std::is_same_v<decltype(element), T>; }))
        dtype = static_cast<DType>(static_cast<int>(dtype) + 1);
    return dtype;
}();

} // namespace rangelens
