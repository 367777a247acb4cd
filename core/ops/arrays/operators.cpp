#include "core/ops/arrays/operators.h"

#include "core/array/scan.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/rules.h"

#include <cmath>

namespace rangelens {
namespace {

bool isOfKind(const Object& object, Kind kind) {
    return object.value() != nullptr && object.value()->kind == kind;
}

bool isNdarrayWithAxes(const Object& object) {
    return isOfKind(object, Kind::NdArray) && object.value()->ndim() > 0;
}

/// torch declines an ndarray, so NumPy does the work, by its own rules, and hands back a tensor.
Value tensorWithNdarray(Binary operation, const Object& tensor, const Object& array) {
    if (isComparison(operation) || operation > Binary::Divide)
        throw Unsupported("this operator between a tensor and an ndarray is not supported; use torch.from_numpy");
    return wrappedAsTensor(numpyBinary(operation, tensor, array));
}

/// What a tensor does when it stands to the right of something else.
Value reflectedBinary(Binary operation, const Object& other, const Object& tensor) {
    if (operation == Binary::Divide)
        return *arrayBinary(Binary::Multiply, torchBinary(operation, 1, tensor), other).value();
    if (isNdarrayWithAxes(other) && (isComparison(operation) || operation > Binary::Divide))
        return tensorWithNdarray(operation, tensor, other);
    return operation == Binary::Multiply ? torchBinary(operation, tensor, other)
                                         : torchBinary(operation, other, tensor);
}

void checkUnary(Unary operation, const Value& value) {
    const DType dtype = value.dtype();
    const bool isTensor = value.kind == Kind::Tensor;
    if (operation == Unary::Invert && isFloat(dtype))
        throw PythonError("TypeError", "~ needs integers or bools, not {}", nameOf(dtype));
    if (operation == Unary::Negate && dtype == DType::Bool)
        throw PythonError(isTensor ? "RuntimeError" : "TypeError", "bools cannot be negated; use ~ instead");
    const bool lacksBool = dtype == DType::Bool && operation >= Unary::Abs && operation <= Unary::Truncate;
    if (isTensor && (lacksBool || (isWideUnsigned(dtype) && operation <= Unary::Abs)))
        throw PythonError("NotImplementedError", "torch has no such operation for {}", nameOf(dtype));
}

void followUnary(Unary operation, const Value& before, Meaning& meaning) {
    if (operation == Unary::Negate)
        meaning.rescale(-1);
    else if (operation == Unary::Invert)
        meaning.rescale(-1, isSigned(before.dtype()) ? -1 : highestOf(before.dtype()));
    else if (operation == Unary::IsNan || operation == Unary::IsFinite)
        meaning.restart(1);
    else if (operation == Unary::Sqrt || (operation == Unary::Abs && isSigned(before.dtype()) &&
                                          extremesOf(before.array).finite.value_or(Interval{}).low < 0))
        meaning.rescale(std::nan(""));
}

} // namespace

Change changeBy(Binary operation) {
    switch (operation) {
    case Binary::Add: return Change::Add;
    case Binary::Subtract: return Change::Subtract;
    case Binary::Multiply: return Change::Multiply;
    case Binary::Divide: return Change::Divide;
    case Binary::FloorDivide:
    case Binary::ShiftRight: return Change::RoundDown;
    case Binary::Minimum:
    case Binary::Maximum: return Change::Clip;
    default: return operation >= Binary::Less ? Change::Threshold : Change::Other;
    }
}

Object arrayBinary(Binary operation, const Object& left, const Object& right) {
    if (!isOfKind(left, Kind::Tensor) && !isOfKind(right, Kind::Tensor))
        return numpyBinary(operation, left, right);
    const auto isForeign = [](const Object& operand) {
        return !operand.isNumber() && (operand.value() == nullptr || isOfKind(operand, Kind::Pil));
    };
    if ((operation == Binary::Equal || operation == Binary::NotEqual) && (isForeign(left) || isForeign(right)))
        return operation == Binary::NotEqual;
    if (!isOfKind(left, Kind::Tensor))
        return reflectedBinary(operation, left, right);
    return isNdarrayWithAxes(right) ? tensorWithNdarray(operation, left, right) : torchBinary(operation, left, right);
}

Value arrayInPlace(Call& call, Binary operation, const Value& target, const Object& operand) {
    const bool isTensor = target.kind == Kind::Tensor;
    // A NumPy scalar never changes, and a tensor leaves an ndarray to NumPy; Python then binds the name anew.
    if (isTensor ? isNdarrayWithAxes(operand) : target.ndim() == 0)
        return *arrayBinary(operation, target, operand).value();
    if (!isTensor && isOfKind(operand, Kind::Tensor))
        throw Unsupported("changing an ndarray in place with a tensor is not supported; call .numpy() on the tensor");
    Value result = overwritten(call, target, (isTensor ? torchBinary : numpyBinary)(operation, target, operand));
    result.tensorType = TensorType::Plain;
    return result;
}

Value arrayUnary(Unary operation, const Value& value) {
    checkUnary(operation, value);
    DType dtype = value.dtype();
    if (operation == Unary::Sqrt && !isFloat(dtype))
        dtype = value.kind == Kind::Tensor ? DType::Float32 : numpyPromoted(dtype, DType::Float16);
    if (operation == Unary::Sqrt && value.kind == Kind::Tensor)
        checkTorchSquareRoot(dtype);
    Value result = resultLike(value, apply(operation, cast(value.array, dtype)));
    followUnary(operation, value, result.meaning);
    return result;
}

Object arrayMatmul(const Object& left, const Object& right) {
    if (isOfKind(left, Kind::Tensor) || isOfKind(right, Kind::Tensor))
        throw Unsupported("matrix products of tensors are not supported");
    const Value pixels = asNdarray(left);
    const Value weights = asNdarray(right);
    if (pixels.ndim() == 0 || weights.ndim() != 1 || !isInteger(numpyPromoted(pixels.dtype(), weights.dtype())))
        throw Unsupported("a matrix product is supported only for integers and one row of weights, since the last "
                          "digit of floats depends on the BLAS library; write (x * weights).sum(-1) instead");
    const Index count = weights.array.size();
    if (count != pixels.array.dim(-1) || count == 0)
        throw PythonError("ValueError", "{} weights do not fit the shape {}", count, toText(pixels.shape()));
    checkLength(count);
    const auto term = [&](Index i) {
        return numpyBinary(Binary::Multiply, pixels.selected(pixels.ndim() - 1, i), weights.selected(0, i));
    };
    Value total = term(0);
    for (Index i = 1; i < count; ++i)
        total = numpyBinary(Binary::Add, total, term(i));
    total.assumeAxes(total.meaning.axes);
    return total;
}

} // namespace rangelens
