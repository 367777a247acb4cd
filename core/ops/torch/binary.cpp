#include "core/ops/arrays/binary.h"

#include "core/array/error.h"
#include "core/array/scan.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"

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

bool isWideUnsigned(DType dtype) {
    return isInteger(dtype) && !isSigned(dtype) && dtype != DType::UInt8;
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
    if (!broadcastShapes(left.shape(), right.shape()))
        throw PythonError("RuntimeError", "the shapes {} and {} do not broadcast together", toText(left.shape()),
                          toText(right.shape()));
    if (!torchImplements(operation, dtype))
        throw PythonError("NotImplementedError", "torch has no such operation for {}", nameOf(dtype));
    if ((operation == Binary::FloorDivide || operation == Binary::Remainder) && !isFloat(dtype)) {
        const Extremes zeros = extremesOf(combine(Binary::Equal, cast(right.array, dtype), 0));
        if (zeros.finite && zeros.finite->high > 0)
            throw PythonError("RuntimeError", "integer division by zero");
    }
}

} // namespace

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

    // A single factor or divisor of half-precision values keeps float32's precision.
    const bool scales =
        operation == Binary::Multiply || operation == Binary::Divide || operation == Binary::FloorDivide;
    Array values = isHalfPrecision(dtype) && scales && second.array.size() == 1
                       ? cast(combine(operation, cast(first.array, dtype), second.array, DType::Float32), dtype)
                       : combine(operation, first.array, second.array, dtype);
    return binaryResult(operation, first, second, std::move(values));
}

} // namespace rangelens
