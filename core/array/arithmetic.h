#pragma once

#include "core/array/array.h"

#include <cstdint>

/// Arithmetic in a dtype that the caller has chosen: promotion differs by library, so it is not decided here.
/// Operands broadcast. Integers wrap. Half precision is computed in float32 and rounded once.
namespace rangelens {

/// Floats truncate and wrap as they do in NumPy and torch. float64 reaches half precision through float32, as in torch.
Array cast(const Array& array, DType dtype);
/// As `cast`, but float64 is rounded to float16 directly, as in NumPy.
Array castRoundingOnce(const Array& array, DType dtype);
/// The same bits as another dtype of the same size.
Array reinterpreted(const Array& array, DType dtype);

enum class Binary : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    /// Integers truncate. As for the next two, an integer divided by zero gives 0.
    Divide,
    FloorDivide,
    /// Takes the divisor's sign, as in Python.
    Remainder,
    Power,
    /// NaN wins.
    Minimum,
    Maximum,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    // These give bool.
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
};

constexpr bool isComparison(Binary operation) {
    return operation >= Binary::Equal;
}

/// Casts both operands to `dtype`, then combines them.
Array combine(Binary operation, const Array& left, const Array& right, DType dtype);
/// In the array's own dtype.
Array combine(Binary operation, const Array& left, double right);

/// `Round` takes halves to the even neighbour.
enum class Unary : std::uint8_t { Negate, Invert, Abs, Round, Floor, Ceil, Truncate, Sqrt, IsNan, IsFinite };

Array apply(Unary operation, const Array& array);
Array choose(const Array& condition, const Array& ifTrue, const Array& ifFalse, DType dtype);

} // namespace rangelens
