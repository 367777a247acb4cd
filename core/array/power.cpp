#include "core/array/power.h"

#include "core/array/element.h"
#include "core/array/runs.h"

#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

namespace rangelens {
namespace {

/// The highest power's coefficient comes first. Two at a time, to halve the chain of dependent steps.
template <std::size_t Count>
[[gnu::always_inline]] inline double polynomialAt(double x, const std::array<double, Count>& coefficients) {
    double sum = Count % 2 == 1 ? coefficients[0] : coefficients[0] * x + coefficients[1];
#pragma GCC unroll 8
    for (std::size_t i = 2 - Count % 2; i < Count; i += 2)
        sum = sum * (x * x) + (coefficients[i] * x + coefficients[i + 1]);
    return sum;
}

/// Of a positive, normal number, to 11 digits.
[[gnu::always_inline]] inline double nearLog2(float x) {
    constexpr auto lowestMantissa = std::bit_cast<std::uint32_t>(std::numbers::sqrt2_v<float> / 2);
    const auto bits = std::bit_cast<std::uint32_t>(x);
    const std::int32_t whole = static_cast<std::int32_t>(bits - lowestMantissa) >> 23;
    const double mantissa = std::bit_cast<float>(bits - (static_cast<std::uint32_t>(whole) << 23));
    const double ratio = (mantissa - 1) / (mantissa + 1);
    constexpr std::array atanh = {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0};
    return whole + 2 * std::numbers::log2e * ratio * polynomialAt(ratio * ratio, atanh);
}

/// Within the range of float32, to 11 digits.
[[gnu::always_inline]] inline double nearExp2(double x) {
    // Adding this leaves the nearest whole number in the last bits.
    constexpr double rounder = 0x1.8p52;
    const double rounded = x + rounder;
    constexpr std::array exp = {1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
                                1.0 / 24,     1.0 / 6,     1.0 / 2,    1.0,       1.0};
    const double fraction = polynomialAt((x - (rounded - rounder)) * std::numbers::ln2, exp);
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(fraction) +
                                 (std::bit_cast<std::uint64_t>(rounded) << 52));
}

/// Two to this power as glibc rounds it, which works in double with a known error. NaN where that could decide.
[[gnu::always_inline]] inline float roundedIfCertain(double logarithm) {
    const double power = nearExp2(logarithm);
    const double error = 2e-10 * (1 + std::abs(logarithm)) * power;
    const auto lowest = static_cast<float>(power - error);
    const float highest = std::abs(static_cast<float>(logarithm)) < 120 ? static_cast<float>(power + error) : NAN;
    return lowest == highest ? lowest : NAN;
}

RANGELENS_WIDELY_VECTORISED void certainPowers(const float* bases, const float* exponents, float* __restrict powers,
                                               char* __restrict doubts, Index count) {
    std::array<double, Runs::longest> logarithms; // NOLINT(*-member-init): filled next
    for (Index i = 0; i < count; ++i) {
        const bool isNormal = std::bit_cast<std::uint32_t>(bases[i]) - 0x00800000U < 0x7f000000U;
        const float exponent = exponents[i];
        logarithms[i] = (isNormal ? exponent : NAN) * nearLog2(bases[i]);
    }
    for (Index i = 0; i < count; ++i)
        powers[i] = roundedIfCertain(logarithms[i]);
    for (Index i = 0; i < count; ++i)
        doubts[i] = std::isnan(powers[i]) ? 1 : 0;
}

} // namespace

void powerRun(const float* bases, const float* exponents, float* powers, Index count) {
    std::array<char, Runs::longest> flags; // NOLINT(*-member-init): filled next
    certainPowers(bases, exponents, powers, flags.data(), count);
    const std::string_view doubts(flags.data(), count);
    for (std::size_t i = doubts.find(1); i != std::string_view::npos; i = doubts.find(1, i + 1))
        powers[i] = std::pow(bases[i], exponents[i]);
}

} // namespace rangelens
