#include "core/ops/arrays/binary.h"

#include "core/array/error.h"
#include "core/array/scan.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/rules.h"

namespace rangelens {
namespace {

DType numpyLoopType(Binary operation, DType common) {
    switch (operation) {
    case Binary::Divide: return isFloat(common) ? common : DType::Float64;
    case Binary::Subtract:
        if (common == DType::Bool)
            throw PythonError("TypeError", "NumPy does not subtract bool arrays; use ^ or convert them first");
        return common;
    case Binary::And:
    case Binary::Or:
    case Binary::Xor:
    case Binary::ShiftLeft:
    case Binary::ShiftRight:
        if (isFloat(common))
            throw PythonError("TypeError", "bitwise operations need integers or bools, not {}", nameOf(common));
        return common == DType::Bool && operation >= Binary::ShiftLeft ? DType::Int8 : common;
    case Binary::FloorDivide:
    case Binary::Remainder:
    case Binary::Power: return common == DType::Bool ? DType::Int8 : common;
    default: return common;
    }
}

bool isOutside(const Object& operand, DType dtype) {
    return operand.isNumber() && (operand.toNumber() < lowestOf(dtype) || operand.toNumber() > highestOf(dtype));
}

/// A remainder of zero takes the divisor's sign, which it does not in torch.
Array numpyFloatRemainder(const Array& left, const Array& right, DType dtype) {
    const Array remainder = combine(Binary::Remainder, left, right, dtype);
    const Array signedZero =
        choose(combine(Binary::Less, right, 0), Array::filled(-0.0, {}, dtype), Array::filled(0, {}, dtype), dtype);
    return choose(combine(Binary::Equal, remainder, 0), signedZero, remainder, dtype);
}

Array numpyPower(const Array& base, const Array& exponent, DType dtype) {
    if (isInteger(dtype) && extremesOf(exponent).finite.value_or(Interval{}).low < 0)
        throw PythonError("ValueError", "integers cannot be raised to a negative power");
    if (isFloat(dtype) && exponent.ndim() == 0)
        if (std::optional<Array> simple = simplePower(cast(base, dtype), exponent.at({})))
            return *std::move(simple);
    return combine(Binary::Power, base, exponent, dtype);
}

} // namespace

DType numpyResultType(const std::vector<Object>& operands) {
    DType common = DType::Bool;
    bool hasInteger = false;
    bool hasFloat = false;
    for (const Object& operand : operands) {
        hasInteger = hasInteger || operand.is<std::int64_t>();
        hasFloat = hasFloat || operand.is<double>();
        if (!operand.isNumber())
            common = numpyPromoted(common, asNdarray(operand).dtype());
    }
    if (hasFloat && !isFloat(common))
        return DType::Float64;
    return hasInteger && common == DType::Bool ? DType::Int64 : common;
}

Value numpyBinary(Binary operation, const Object& left, const Object& right) {
    DType dtype = numpyLoopType(operation, numpyResultType({left, right}));
    if (operation == Binary::Power && right.is<std::int64_t>() && right.equals(2) && left.value() != nullptr &&
        left.value()->dtype() == DType::Bool)
        dtype = DType::Int8; // NumPy squares instead.
    // A Python integer that does not fit is an error in arithmetic, but is compared as it is.
    if (isComparison(operation) && isInteger(dtype) && (isOutside(left, dtype) || isOutside(right, dtype)))
        dtype = dtype == DType::UInt64 ? DType::Float64 : DType::Int64;
    const Value first = asNdarray(left, left.isNumber() ? std::optional(dtype) : std::nullopt);
    const Value second = asNdarray(right, right.isNumber() ? std::optional(dtype) : std::nullopt);
    commonShape(Kind::NdArray, first.shape(), second.shape());
    if (operation == Binary::Remainder && isFloat(dtype))
        return binaryResult(operation, first, second, numpyFloatRemainder(first.array, second.array, dtype));
    return binaryResult(operation, first, second,
                        operation == Binary::Power ? numpyPower(first.array, second.array, dtype)
                                                   : combine(operation, first.array, second.array, dtype));
}

} // namespace rangelens
