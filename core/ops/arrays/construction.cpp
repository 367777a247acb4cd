#include "core/ops/arrays/construction.h"

#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/array/rearrange.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/rules.h"

#include <algorithm>

namespace rangelens {
namespace {

void checkFits(const Object& number, DType dtype, Kind kind) {
    const double value = number.toNumber();
    const double lowest =
        kind == Kind::Tensor && dtype == DType::UInt8 && !number.is<double>() ? -255 : lowestOf(dtype);
    const bool fits =
        (value > lowest - 1 && value < highestOf(dtype) + 1) || (dtype == DType::Int64 && !number.is<double>());
    if (isInteger(dtype) && !fits)
        throw PythonError(kind == Kind::Tensor ? "RuntimeError" : "OverflowError", "{} does not fit into {}",
                          number.repr(), nameOf(dtype));
}

/// The numbers are all of one type.
Array numberArray(std::span<const Object> numbers, const Shape& shape, std::optional<DType> dtype, Kind kind) {
    if (dtype)
        for (const Object& number : numbers)
            checkFits(number, *dtype, kind);
    if (numbers.front().is<double>()) {
        std::vector<double> reals(numbers.size());
        std::ranges::transform(numbers, reals.begin(), &Object::toNumber);
        const Array exact = Array::of(reals, shape);
        return kind == Kind::Tensor ? cast(exact, dtype.value_or(DType::Float32))
                                    : castRoundingOnce(exact, dtype.value_or(DType::Float64));
    }
    std::vector<std::int64_t> integers(numbers.size());
    std::ranges::transform(numbers, integers.begin(), &Object::toInteger);
    return Array::ofIntegers(integers, shape, dtype.value_or(numbers.front().is<bool>() ? DType::Bool : DType::Int64));
}

Value converted(const Object& object, std::optional<DType> dtype, Kind kind, int depth);

Value stackedItems(const std::vector<Object>& items, std::optional<DType> dtype, Kind kind, int depth) {
    if (items.empty())
        return newArray(kind,
                        Array::filled(0, {0}, dtype.value_or(kind == Kind::Tensor ? DType::Float32 : DType::Float64)));
    if (std::ranges::all_of(items, &Object::is<double>) || std::ranges::all_of(items, &Object::is<std::int64_t>))
        return newArray(kind, numberArray(items, {std::ssize(items)}, dtype, kind));
    std::vector<Value> parts;
    DType common = DType::Bool;
    for (const Object& item : items) {
        parts.push_back(converted(item, dtype, kind, depth + 1));
        const DType type = parts.back().dtype();
        common = parts.size() == 1      ? type
                 : kind == Kind::Tensor ? torchPromoted(common, type)
                                        : numpyPromoted(common, type);
        if (parts.back().shape() != parts.front().shape())
            throw PythonError("ValueError", "the items of this list differ in shape: {} and {}",
                              toText(parts.front().shape()), toText(parts.back().shape()));
        if (kind == Kind::Tensor && item.value() != nullptr && item.value()->kind == Kind::Tensor &&
            parts.back().array.size() != 1)
            throw PythonError("ValueError", "a list of tensors cannot become a tensor this way; use torch.stack");
    }
    std::vector<Array> arrays;
    arrays.reserve(parts.size());
    for (const Value& part : parts)
        arrays.push_back(cast(part.array, common).withNewAxis(0));
    Array whole = concatenate(arrays, 0);
    if (parts.front().meaning.source == Source::None || parts.front().ndim() < 2)
        return newArray(kind, std::move(whole));
    Value result = parts.front().withNewAxis(0).broadcastTo(whole.shape());
    result.array = std::move(whole);
    return result.copied();
}

Value converted(const Object& object, std::optional<DType> dtype, Kind kind, int depth) {
    checkNesting(depth);
    if (object.isNumber())
        return newArray(kind, numberArray({&object, 1}, {}, dtype, kind));
    if (const auto* items = object.items())
        return stackedItems(*items, dtype, kind, depth);
    const Value* value = object.value();
    if (kind == Kind::Tensor && (value == nullptr || value->kind == Kind::Pil))
        throw PythonError(dtype || object.is<std::string>() ? "TypeError" : "RuntimeError",
                          "torch cannot make a tensor of {}", object.typeName());
    if (value == nullptr)
        throw Unsupported("an array of {} is not supported", object.typeName());
    Value result = *value;
    if (value->kind == Kind::Pil)
        result = numpyFromPil(*value);
    else if (value->kind != kind)
        result = kind == Kind::Tensor ? tensorFromNumpy(*value) : numpyFromTensor(*value);
    return dtype && (*dtype != result.dtype() || result.byteSwapped) ? castValue(result, *dtype) : result;
}

} // namespace

Value asNdarray(const Object& object, std::optional<DType> dtype) {
    forEachLeaf(object, [](const Object&) {}); // Checks the limits before anything is built.
    return converted(object, dtype, Kind::NdArray, 0);
}

Value asTensor(const Object& object, std::optional<DType> dtype) {
    forEachLeaf(object, [](const Object&) {});
    return converted(object, dtype, Kind::Tensor, 0);
}

Value tensorFromNumpy(const Value& array) {
    const std::vector<Index>& strides = array.pythonLayout.strides;
    if (std::ranges::any_of(strides, [](Index stride) { return stride < 0; }))
        throw PythonError("ValueError", "torch cannot use an ndarray with a negative stride, as [::-1] or a flip "
                                        "gives; call .copy() on it first");
    if (array.byteSwapped)
        throw PythonError("ValueError", "torch cannot use a big-endian ndarray; convert it with .astype() first");
    Value tensor = array;
    tensor.kind = Kind::Tensor;
    return tensor;
}

Value numpyFromTensor(const Value& tensor) {
    if (tensor.dtype() == DType::BFloat16)
        throw PythonError("TypeError", "NumPy has no bfloat16; call .float() on the tensor first");
    Value array = tensor;
    array.kind = Kind::NdArray;
    array.tensorType = TensorType::Plain;
    return array;
}

Value numpyFromPil(const Value& image) {
    Value array = image.copied();
    array.kind = Kind::NdArray;
    array.byteSwapped = image.mode == Mode::I16B;
    return array;
}

Value contiguousValue(const Value& value) {
    return value.pythonLayout.isContiguous() ? value : value.copied();
}

} // namespace rangelens
