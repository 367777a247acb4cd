#include "core/ops/arrays/binary.h"

#include "core/array/error.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/rules.h"

namespace rangelens {
namespace {

int categoryOf(DType dtype) {
    return isFloat(dtype) ? 2 : dtype == DType::Bool ? 0 : 1;
}

/// NumPy's scalars count as Python's numbers.
bool isTorchScalar(const Object& operand) {
    return operand.value() == nullptr || (operand.value()->kind == Kind::NdArray && operand.value()->ndim() == 0);
}

Value torchOperand(const Object& operand) {
    if (operand.isNumber())
        return asTensor(operand, operand.is<double>() ? std::optional(DType::Float64) : std::nullopt);
    if (operand.value() == nullptr || (operand.value()->kind != Kind::Tensor && !isTorchScalar(operand)))
        throw PythonError("TypeError", "a tensor cannot be combined with {}", operand.typeName());
    return asTensor(operand);
}

bool torchImplements(Binary operation, DType dtype) {
    switch (operation) {
    case Binary::Multiply:
    case Binary::Divide:
    case Binary::Equal:
    case Binary::NotEqual: return true;
    case Binary::And:
    case Binary::Or:
    case Binary::Xor: return !isFloat(dtype);
    case Binary::ShiftLeft:
    case Binary::ShiftRight: return isInteger(dtype) && !isWideUnsigned(dtype);
    case Binary::FloorDivide:
    case Binary::Remainder: return dtype != DType::Bool && !isWideUnsigned(dtype);
    default: return !isWideUnsigned(dtype);
    }
}

void checkTorchOperands(Binary operation, const Value& left, const Value& right, DType dtype) {
    if (operation == Binary::Subtract && (left.dtype() == DType::Bool || right.dtype() == DType::Bool))
        throw PythonError("RuntimeError", "torch does not subtract with a bool tensor; use ~ or convert it first");
    commonShape(Kind::Tensor, left.shape(), right.shape());
    if (!torchImplements(operation, dtype))
        throw PythonError("NotImplementedError", "torch has no such operation for {}", nameOf(dtype));
    if ((operation == Binary::FloorDivide || operation == Binary::Remainder) && !isFloat(dtype) &&
        anyTrue(combine(Binary::Equal, cast(right.array, dtype), 0)))
        throw PythonError("RuntimeError", "integer division by zero");
}

/// Beyond a few exponents, the last bit of torch's power depends on where a value lies in memory.
Array torchFloatPower(const Array& base, const Object& exponent) {
    const double number = isTorchScalar(exponent) ? exponent.toNumber() : 0.25;
    const DType dtype = base.dtype();
    if (number == 0.5)
        checkTorchSquareRoot(dtype);
    if (number == 3 && dtype != DType::Float16)
        return combine(Binary::Multiply, simplePower(base, 2).value(), base, dtype);
    if (std::optional<Array> simple = simplePower(base, number))
        return *std::move(simple);
    if (std::optional<Array> inverse = simplePower(base, -number); inverse && !isHalfPrecision(dtype))
        return simplePower(*inverse, -1).value();
    throw Unsupported("this power of a tensor is not supported, as torch's last digit cannot be reproduced; the "
                      "exponents 2 and 3 are");
}

} // namespace

void checkTorchSquareRoot(DType dtype) {
    if (!isHalfPrecision(dtype))
        throw Unsupported("the square root of a {} tensor is not supported, as torch's last digit cannot be "
                          "reproduced; np.sqrt of an ndarray is",
                          nameOf(dtype));
}

DType torchResultType(const std::vector<Object>& operands) {
    // Tensors with axes decide. Tensors without, and then numbers, count only if they are of a higher category.
    std::array<std::optional<DType>, 3> ranks;
    for (const Object& operand : operands) {
        const Value tensor = torchOperand(operand);
        const bool isScalar = isTorchScalar(operand);
        const DType dtype = isScalar ? std::array{DType::Bool, DType::Int64, DType::Float32}[categoryOf(tensor.dtype())]
                                     : tensor.dtype();
        std::optional<DType>& rank = ranks[isScalar ? 2 : tensor.ndim() == 0 ? 1 : 0];
        rank = rank ? torchPromoted(*rank, dtype) : dtype;
    }
    std::optional<DType> result;
    for (const std::optional<DType>& rank : ranks)
        if (rank && (!result || categoryOf(*rank) > categoryOf(*result)))
            result = rank;
    return result.value();
}

Value torchBinary(Binary operation, const Object& left, const Object& right) {
    const Value first = torchOperand(left);
    const Value second = torchOperand(right);
    DType dtype = torchResultType({left, right});
    if (operation == Binary::Divide && !isFloat(dtype))
        dtype = DType::Float32;
    checkTorchOperands(operation, first, second, dtype);
    if (operation == Binary::Power && isFloat(dtype))
        return binaryResult(operation, first, second, torchFloatPower(cast(first.array, dtype), right));
    if (operation == Binary::Power && isTorchScalar(right) && right.toNumber() < 0)
        throw PythonError("RuntimeError", "integers cannot be raised to a negative power");

    if (operation == Binary::FloorDivide && isHalfPrecision(dtype) && second.array.size() != 1)
        throw Unsupported("// by a {} tensor is not supported; call .float() on it first", nameOf(dtype));

    // A single factor or divisor of half-precision values keeps float32's precision.
    const bool scales =
        operation == Binary::Multiply || operation == Binary::Divide || operation == Binary::FloorDivide;
    Array values = isHalfPrecision(dtype) && scales && second.array.size() == 1
                       ? cast(combine(operation, cast(first.array, dtype), second.array, DType::Float32), dtype)
                       : combine(operation, first.array, second.array, dtype);
    return binaryResult(operation, first, second, std::move(values));
}

} // namespace rangelens
