#include "core/array/arithmetic.h"
#include "core/array/fused.h"
#include "core/array/pointwise.h"
#include "core/array/power.h"
#include "core/array/runs.h"

#include <cmath>
#include <stdexcept>

namespace rangelens {
namespace {

using BinaryLoop = void (*)(const void* const* inputs, void* output, Index count);

template <class T, class Function>
BinaryLoop loopOf(Function /*stateless*/) {
    return [](const void* const* in, void* out, Index count) {
        mapLoop(static_cast<const T*>(in[0]), static_cast<const T*>(in[1]),
                static_cast<decltype(Function{}(T{}, T{}))*>(out), count, Function{});
    };
}

/// What C's remainder becomes when it takes the divisor's sign, as in Python.
template <class T>
T floored(T remainder, T right) {
    return remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

template <class T>
T flooredRemainder(T left, T right) {
    return right == 0 || (std::is_signed_v<T> && right == static_cast<T>(-1)) ? 0 : floored<T>(left % right, right);
}

/// Python's rule, which both libraries follow. `floor(left / right)` would be wrong where the quotient rounds up.
template <class Real>
[[gnu::always_inline]] inline Real flooredRealQuotient(Real left, Real right, Real remainder) {
    const Real quotient = (left - remainder) / right - ((right < 0 ? remainder > 0 : remainder < 0) ? 1 : 0);
    const Real whole = std::floor(quotient);
    const Real rounded = quotient - whole > Real{0.5} ? whole + 1 : whole;
    const Real plain = left / right;
    return right == 0 ? plain : quotient == 0 ? std::copysign(Real{0}, plain) : rounded;
}

RANGELENS_VECTORISED bool areQuotientsSmall(const float* left, const float* right, Index count) {
    int large = 0;
    for (Index i = 0; i < count; ++i)
        large |= static_cast<int>(!(std::abs(left[i]) < 0x1p24F * std::abs(right[i]))) |
                 static_cast<int>(std::isinf(right[i]));
    return large == 0;
}

/// For `function(left, right, std::fmod(left, right))`. That is slow, and for float32 with a small quotient the same is
/// exact in double.
template <class Real, class Function>
BinaryLoop remainderLoop(Function /*stateless*/) {
    return [](const void* const* in, void* out, Index count) {
        const auto run = [&](auto remainder) {
            mapLoop(static_cast<const Real*>(in[0]), static_cast<const Real*>(in[1]), static_cast<Real*>(out), count,
                    [=](Real a, Real b) { return Function{}(a, b, remainder(a, b)); });
        };
        if constexpr (std::is_same_v<Real, float>)
            if (areQuotientsSmall(static_cast<const float*>(in[0]), static_cast<const float*>(in[1]), count))
                return run([](float a, double b) {
                    return std::copysign(static_cast<float>(a - static_cast<int>(a / b) * b), a);
                });
        run([](Real a, Real b) { return std::fmod(a, b); });
    };
}

template <class T>
T truncatedQuotient(T left, T right) {
    if (std::is_signed_v<T> && right == static_cast<T>(-1))
        return static_cast<T>(0 - static_cast<std::uint64_t>(left));
    return right == 0 ? 0 : left / right;
}

template <class T>
T flooredQuotient(T left, T right) {
    const T quotient = truncatedQuotient(left, right);
    return (left < 0) != (right < 0) && flooredRemainder(left, right) != 0 ? quotient - 1 : quotient;
}

template <class T>
T integerPower(T base, T exponent) {
    if (exponent < 0)
        return base == 1 || base == static_cast<T>(-1) ? (exponent % 2 == 0 ? 1 : base) : 0;
    std::uint64_t result = 1;
    for (auto factor = convertElement<std::uint64_t>(base); exponent != 0; exponent >>= 1, factor *= factor)
        result *= (exponent & 1) != 0 ? factor : 1;
    return static_cast<T>(result);
}

template <class T>
BinaryLoop comparisonLoop(Binary operation) {
    switch (operation) {
    case Binary::Equal: return loopOf<T>([](T a, T b) { return a == b; });
    case Binary::NotEqual: return loopOf<T>([](T a, T b) { return a != b; });
    case Binary::Less: return loopOf<T>([](T a, T b) { return a < b; });
    case Binary::LessOrEqual: return loopOf<T>([](T a, T b) { return a <= b; });
    case Binary::Greater: return loopOf<T>([](T a, T b) { return a > b; });
    case Binary::GreaterOrEqual: return loopOf<T>([](T a, T b) { return a >= b; });
    case Binary::Minimum: return loopOf<T>([](T a, T b) { return a < b || std::isnan(a) ? a : b; });
    case Binary::Maximum: return loopOf<T>([](T a, T b) { return a > b || std::isnan(a) ? a : b; });
    default: throw std::invalid_argument("this operation does not exist for the dtype");
    }
}

void floatPowers(const void* const* in, void* out, Index count) {
    powerRun(static_cast<const float*>(in[0]), static_cast<const float*>(in[1]), static_cast<float*>(out), count);
}

template <class T>
BinaryLoop realLoop(Binary operation) {
    switch (operation) {
    case Binary::Add: return loopOf<T>([](T a, T b) { return a + b; });
    case Binary::Subtract: return loopOf<T>([](T a, T b) { return a - b; });
    case Binary::Multiply: return loopOf<T>([](T a, T b) { return a * b; });
    case Binary::Divide: return loopOf<T>([](T a, T b) { return a / b; });
    case Binary::FloorDivide: return remainderLoop<T>([](T a, T b, T rest) { return flooredRealQuotient(a, b, rest); });
    case Binary::Remainder: return remainderLoop<T>([](T, T b, T rest) { return floored(rest, b); });
    case Binary::Power:
        return std::is_same_v<T, float> ? floatPowers : loopOf<T>([](T a, T b) { return std::pow(a, b); });
    default: return comparisonLoop<T>(operation);
    }
}

/// These give the same bits for signed and unsigned integers, and only unsigned ones may overflow in C++.
template <class Bits>
BinaryLoop wrappingLoop(Binary operation) {
    using Wide = std::common_type_t<Bits, unsigned>;
    switch (operation) {
    case Binary::Add: return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(a + b); });
    case Binary::Subtract: return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(a - b); });
    case Binary::Multiply: return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(a * b); });
    case Binary::And: return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(a & b); });
    case Binary::Or: return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(a | b); });
    case Binary::Xor: return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(a ^ b); });
    case Binary::ShiftLeft:
        return loopOf<Bits>([](Wide a, Wide b) { return static_cast<Bits>(b < 8 * sizeof(Bits) ? a << b : 0); });
    default: return nullptr;
    }
}

template <class T>
BinaryLoop integerLoop(Binary operation) {
    using Bits = std::make_unsigned_t<T>;
    switch (operation) {
    case Binary::Divide: return loopOf<T>([](T a, T b) { return truncatedQuotient(a, b); });
    case Binary::FloorDivide: return loopOf<T>([](T a, T b) { return flooredQuotient(a, b); });
    case Binary::Remainder: return loopOf<T>([](T a, T b) { return flooredRemainder(a, b); });
    case Binary::Power: return loopOf<T>([](T a, T b) { return integerPower(a, b); });
    case Binary::ShiftRight:
        return loopOf<T>(
            [](T a, T b) { return static_cast<T>(static_cast<Bits>(b) < 8 * sizeof(T) ? a >> b : -(a < 0)); });
    default: break;
    }
    const BinaryLoop wrapping = wrappingLoop<Bits>(operation);
    return wrapping != nullptr ? wrapping : comparisonLoop<T>(operation);
}

BinaryLoop binaryLoop(Binary operation, DType dtype) {
    return visitElementType(dtype, [&]<class T>(T) -> BinaryLoop {
        if constexpr (std::is_same_v<T, bool>)
            return integerLoop<std::uint8_t>(operation == Binary::Add ? Binary::Or : operation);
        else if constexpr (std::is_integral_v<T>)
            return integerLoop<T>(operation);
        else
            return realLoop<std::conditional_t<isHalfType<T>, float, T>>(operation);
    });
}

} // namespace

Array combine(Binary operation, const Array& left, const Array& right, DType dtype) {
    const DType result = isComparison(operation) ? DType::Bool : dtype;
    if (isHalfPrecision(dtype))
        return cast(combine(operation, cast(left, dtype), cast(right, dtype), DType::Float32), result);
    return mapValues({{left, dtype}, {right, dtype}}, result, binaryLoop(operation, dtype));
}

Array combineInTurn(const Array& start, const std::vector<Combination>& steps, DType dtype) {
    if (isHalfPrecision(dtype) || steps.empty()) {
        Array result = cast(start, dtype);
        for (const auto& [operation, operand, comesFirst] : steps)
            result =
                comesFirst ? combine(operation, operand, result, dtype) : combine(operation, result, operand, dtype);
        return result;
    }
    std::vector<Operand> operands = {{start, dtype}};
    std::vector<BinaryLoop> loops;
    for (const Combination& step : steps) {
        operands.push_back({step.operand, dtype});
        loops.push_back(binaryLoop(step.operation, dtype));
    }
    return mapValues(operands, dtype, [&](const void* const* in, void* out, Index count) {
        // A loop may not write over what it reads, so the results alternate between two places and end in `out`.
        thread_local std::vector<std::uint64_t> scratch(Runs::longest);
        const void* sofar = in[0];
        for (std::size_t i = 0; i < steps.size(); ++i) {
            void* target = (steps.size() - i) % 2 == 1 ? out : scratch.data();
            const auto pair = steps[i].comesFirst ? std::array{in[i + 1], sofar} : std::array{sofar, in[i + 1]};
            loops[i](pair.data(), target, count);
            sofar = target;
        }
    });
}

Array combine(Binary operation, const Array& left, double right) {
    return combine(operation, left, Array::filled(right, {}, left.dtype()), left.dtype());
}

} // namespace rangelens
