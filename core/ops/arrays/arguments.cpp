#include "core/ops/arrays/arguments.h"

#include "core/array/limits.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"

#include <algorithm>

namespace rangelens {
namespace {

std::vector<std::string> wordsIn(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        words.emplace_back(text.substr(0, text.find(' ')));
        text.remove_prefix(std::min(words.back().size() + 1, text.size()));
    }
    return words;
}

bool isNamed(const Call& call, std::string_view names) {
    return std::ranges::contains(wordsIn(names), call.name());
}

/// A NumPy function reads a tensor as an ndarray, or hands a tensor back, or calls a method of torch's own.
Object numpyOnTensor(Call& call, const std::function<Object(Call&)>& run) {
    if (isNamed(call, "transpose squeeze reshape swapaxes abs absolute sqrt floor ceil rint"))
        return wrappedAsTensor(*run(call).value());
    if (isNamed(call, "clip"))
        return call.context().invoke(Symbol{"torch.clamp"}, {call.first(), call["min"], call["max"]});
    if (dtypeNamed(call.name()) ||
        isNamed(call, "array asarray asanyarray ascontiguousarray copy expand_dims where pad unique isin zeros_like "
                      "ones_like full_like shape ndim percentile quantile"))
        return run(call);
    throw Unsupported("`np.{}` of a tensor is not supported; call .numpy() on it first", call.name());
}

Object runArrayOperation(Call& call, const std::function<Object(Call&)>& run) {
    const Value* first = call.arguments().empty() ? nullptr : call.first().value();
    if (libraryOf(call) == Kind::NdArray)
        return first != nullptr && first->kind == Kind::Tensor ? numpyOnTensor(call, run) : run(call);
    if (first != nullptr && isWideUnsigned(first->dtype()) &&
        isNamed(call, "masked_fill masked_fill_ logical_not isin"))
        throw PythonError("NotImplementedError", "torch has no {} for {}", call.name(), nameOf(first->dtype()));
    Object result = run(call);
    if (result.value() == nullptr)
        return result;
    if (call.name().ends_with('_'))
        return overwritten(call, call.image(), *result.value());
    Value tensor = *result.value();
    const bool isSameTensor = call.name() == "as_tensor" && first != nullptr && first->dtype() == tensor.dtype();
    if (isSameTensor)
        tensor.tensorType = first->tensorType;
    else if (!isNamed(call, "clone to detach") || call.spelling().form != Form::Method)
        tensor.tensorType = TensorType::Plain;
    return tensor;
}

} // namespace

std::vector<Spelling> spelt(const ArrayNames& names, Form memberForm) {
    std::vector<Spelling> spellings;
    const auto add = [&](const char* owner, std::string_view words, Form form) {
        for (const std::string& word : wordsIn(words))
            spellings.push_back({owner + word, form});
    };
    add("numpy.", names.numpy, Form::Function);
    add("numpy.ndarray.", names.ndarray, memberForm);
    add("torch.", names.torch, Form::Function);
    add("torch.Tensor.", names.tensor, memberForm);
    return spellings;
}

std::vector<Spelling> speltAlike(std::string_view names) {
    return spelt({names, names, names, names});
}

std::vector<Spelling> speltWithProperties(const ArrayNames& callables, const ArrayNames& properties) {
    std::vector<Spelling> spellings = spelt(properties, Form::Property);
    for (Spelling& spelling : spelt(callables))
        spellings.push_back(std::move(spelling));
    return spellings;
}

void Library::addForArrays(Operation operation) {
    operation.run = [run = std::move(operation.run)](Call& call) { return runArrayOperation(call, run); };
    add(std::move(operation));
}

Kind libraryOf(const Call& call) {
    return call.spelling().name.starts_with("torch.") ? Kind::Tensor : Kind::NdArray;
}

Value arrayArgument(const Call& call, const Object& argument) {
    if (libraryOf(call) == Kind::NdArray)
        return asNdarray(argument);
    if (argument.value() == nullptr || argument.value()->kind != Kind::Tensor)
        throw PythonError("TypeError", "{} needs a tensor, not {}", call.name(), argument.typeName());
    return *argument.value();
}

Value subjectOf(const Call& call) {
    return arrayArgument(call, call.first());
}

std::optional<DType> dtypeArgument(const Call& call) {
    const Object* dtype = call.find("dtype");
    if (dtype == nullptr || dtype->isNone())
        return std::nullopt;
    return libraryOf(call) == Kind::Tensor ? torchDType(*dtype) : numpyDType(*dtype);
}

int axisNumber(Kind kind, Index axis, int ndim) {
    if (kind == Kind::Tensor && ndim == 0 && (axis == 0 || axis == -1))
        throw Unsupported("naming an axis of a tensor that has none is not supported");
    if (axis < -ndim || axis >= ndim)
        throw PythonError(kind == Kind::Tensor ? "IndexError" : "AxisError", "there is no axis {} among {} axes", axis,
                          ndim);
    return static_cast<int>(axis < 0 ? axis + ndim : axis);
}

std::vector<int> axisNumbers(Kind kind, const Object& axes, int ndim) {
    std::vector<int> numbers;
    for (const Index axis : integersOf(axes)) {
        numbers.push_back(axisNumber(kind, axis, ndim));
        if (std::ranges::count(numbers, numbers.back()) > 1)
            throw PythonError(valueErrorOf(kind), "axis {} is named twice", axis);
    }
    return numbers;
}

Shape integersOf(const Object& numbers) {
    const auto isSequence = [](const Object& object) {
        return object.items() != nullptr || (object.value() != nullptr && object.value()->ndim() > 0);
    };
    if (!isSequence(numbers))
        return {numbers.toInteger()};
    std::vector<Object> items = numbers.toItems();
    if (items.size() == 1 && isSequence(items.front()))
        items = items.front().toItems();
    Shape integers;
    for (const Object& item : items)
        integers.push_back(item.toInteger());
    return integers;
}

Shape newShape(Kind kind, const Object& lengths) {
    Shape shape = integersOf(lengths);
    if (std::ranges::any_of(shape, [](Index length) { return length < 0; }))
        throw PythonError(valueErrorOf(kind), "{} has a negative length", toText(shape));
    checkShape(shape);
    return shape;
}

} // namespace rangelens
