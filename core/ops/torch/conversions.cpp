#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"

#include <algorithm>

namespace rangelens {
namespace {

/// A dtype's method, and its class of tensors.
struct TensorClass {
    std::string_view method;
    std::string_view name;
    DType dtype;
};

constexpr std::array<TensorClass, 10> tensorClasses = {{
    {"float", "FloatTensor", DType::Float32},
    {"double", "DoubleTensor", DType::Float64},
    {"half", "HalfTensor", DType::Float16},
    {"bfloat16", "BFloat16Tensor", DType::BFloat16},
    {"byte", "ByteTensor", DType::UInt8},
    {"char", "CharTensor", DType::Int8},
    {"short", "ShortTensor", DType::Int16},
    {"int", "IntTensor", DType::Int32},
    {"long", "LongTensor", DType::Int64},
    {"bool", "BoolTensor", DType::Bool},
}};

std::optional<DType> dtypeOfTensorClass(std::string_view name) {
    name = name.substr(name.rfind('.') + 1);
    for (const TensorClass& known : tensorClasses)
        if (name == known.method || name == known.name)
            return known.dtype;
    return name == "Tensor" ? std::optional(DType::Float32) : std::nullopt;
}

bool isDevice(const Object& object) {
    const auto* text = object.get<std::string>();
    if (text == nullptr)
        return object.isSymbol("torch.device") || object.is<std::int64_t>() || object.isNone();
    return *text == "cpu" || text->starts_with("cpu:") || text->starts_with("cuda") || text->starts_with("mps");
}

Object makeTensor(Call& call) {
    const Value* given = call.first().value();
    if (given != nullptr && given->kind == Kind::NdArray && given->ndim() > 0)
        tensorFromNumpy(*given);
    const Value tensor = asTensor(call.first(), dtypeArgument(call));
    return call.name() == "tensor" ? tensor.withValues(tensor.array) : tensor;
}

Object constructTensor(Call& call) {
    const DType dtype = dtypeOfTensorClass(call.name()).value();
    const Value* given = call.first().value();
    if (call.first().isNumber() || (given != nullptr && given->kind == Kind::NdArray && given->ndim() == 0))
        throw Unsupported("`{}` of a size holds whatever was in memory; use torch.zeros", call.name());
    if (given == nullptr || given->kind != Kind::Tensor)
        return asTensor(call.first(), dtype);
    if (given->dtype() != dtype && call.name() != "Tensor")
        throw PythonError("TypeError", "{} cannot take a {} tensor; use .to() instead", call.name(),
                          nameOf(given->dtype()));
    return *given;
}

Object moveTensor(Call& call) {
    const Value tensor = subjectOf(call);
    std::optional<DType> dtype = dtypeArgument(call);
    for (const Object& target : *call["targets"].items()) {
        if (target.value() != nullptr)
            dtype = arrayArgument(call, target).dtype();
        else if (target.equals("meta") || target.equals("xpu") || target.equals("xla"))
            throw Unsupported("the device {} is not supported", target.repr());
        else if (target.is<std::string>() && !isDevice(target))
            throw PythonError("RuntimeError", "{} is not a device; write a dtype as torch.float32", target.repr());
        else if (!isDevice(target) && !target.is<bool>())
            dtype = torchDType(target);
    }
    return (call["copy"].toBool() ? castValue : toDType)(tensor, dtype.value_or(tensor.dtype()));
}

Object changeTensorType(Call& call) {
    const Value tensor = subjectOf(call);
    const Object& type = call["dtype"];
    if (type.isNone()) {
        const auto* known = std::ranges::find(tensorClasses, tensor.dtype(), &TensorClass::dtype);
        if (known == tensorClasses.end())
            throw Unsupported("`type()` of {} is not supported", nameOf(tensor.dtype()));
        return "torch." + std::string(known->name);
    }
    const std::string name = type.is<Symbol>() ? type.get<Symbol>()->name : type.toString();
    const std::optional<DType> ofClass = name.ends_with("Tensor") ? dtypeOfTensorClass(name) : std::nullopt;
    return toDType(tensor, ofClass ? *ofClass : torchDType(type));
}

void addTensorMakers(Library& library) {
    std::string classes = "Tensor";
    std::string methods;
    for (const TensorClass& known : tensorClasses) {
        classes += fmt::format(" {}", known.name);
        methods += fmt::format("{} ", known.method);
    }
    library.addForArrays({
        .title = "from_numpy",
        .spellings = spelt({.torch = "from_numpy"}),
        .parameters = {{"array"}},
        .summary = "Makes a tensor that shares an ndarray's memory. Nothing is scaled, and no axis moves.",
        .effect = {Motion::Pointwise},
        .run = [](Call& call) { return tensorFromNumpy(call.image(Kind::NdArray)); },
    });
    library.addForArrays({
        .title = "torch.tensor",
        .spellings = spelt({.torch = "tensor as_tensor"}),
        .parameters = {{"data"}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Makes a tensor of an ndarray or lists. Nothing is scaled, and no axis moves.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = makeTensor,
    });
    library.addForArrays({
        .title = "FloatTensor",
        .spellings = spelt({.torch = classes}),
        .parameters = {{"data"}},
        .summary = "Makes a tensor of the dtype that the class names, without scaling.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = constructTensor,
    });
    library.addForArrays({
        .title = "float",
        .spellings = spelt({.tensor = methods}),
        .parameters = {{"tensor"}},
        .summary = "Changes the dtype without scaling: fractions are cut off, and what does not fit wraps around.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = [](Call& call) { return toDType(subjectOf(call), dtypeOfTensorClass(call.name()).value()); },
    });
    library.addForArrays({
        .title = "to",
        .spellings = spelt({.tensor = "to type_as"}),
        .parameters =
            {{"tensor"}, {"*targets"}, {"dtype", None{}}, {"device", None{}}, {"non_blocking", false}, {"copy", false}},
        .summary = "Changes the dtype without scaling, or the device, which changes no values.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = moveTensor,
    });
    library.addForArrays({
        .title = "type",
        .spellings = spelt({.tensor = "type"}),
        .parameters = {{"tensor"}, {"dtype", None{}}, {"non_blocking", false}},
        .summary = "Changes the dtype without scaling.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = changeTensorType,
    });
}

void addDevices(Library& library) {
    library.addForArrays({
        .title = "cpu",
        .spellings = spelt({.tensor = "cpu cuda detach pin_memory"}),
        .parameters = {{"tensor"}, {"device", None{}}, {"non_blocking", false}},
        .summary = "Moves a tensor to a device or off the gradient's record, which changes no values.",
        .effect = {Motion::Pointwise},
        .run = subjectOf,
    });
    library.addForArrays({
        .title = "torch.device",
        .spellings = speltWithProperties({.torch = "device"}, {.tensor = "device"}),
        .parameters = {{"type"}, {"index", None{}}},
        .summary = "Names a device. RangeLens computes as the CPU does, whichever it is.",
        .run = [](Call&) { return Symbol{"torch.device"}; },
    });
    library.addForArrays({
        .title = "cuda.is_available",
        .spellings = spelt({.torch = "cuda.is_available backends.mps.is_available"}),
        .parameters = {},
        .summary = "Always false here, since RangeLens computes as the CPU does.",
        .run = [](Call&) { return false; },
    });
}

} // namespace

void addTorchConversions(Library& library) {
    addTensorMakers(library);
    addDevices(library);
    library.addForArrays({
        .title = "numpy",
        .spellings = spelt({.tensor = "numpy"}),
        .parameters = {{"tensor"}, {"force", false}},
        .summary = "Makes an ndarray that shares the tensor's memory. No axis moves.",
        .effect = {Motion::Pointwise},
        .run = [](Call& call) { return numpyFromTensor(subjectOf(call)); },
    });
    library.addForArrays({
        .title = "clone",
        .spellings = spelt({.torch = "clone", .tensor = "clone"}),
        .parameters = {{"tensor"}},
        .summary = "Gives the same values in memory of their own.",
        .effect = {Motion::Pointwise},
        .run = [](Call& call) { return subjectOf(call).withValues(call.image().array); },
    });
    library.addForArrays({
        .title = "contiguous",
        .spellings = spelt({.tensor = "contiguous"}),
        .parameters = {{"tensor"}},
        .summary = "Lays the values out in order in memory, as view needs them.",
        .effect = {Motion::Pointwise},
        .run = [](Call& call) { return contiguousValue(subjectOf(call)); },
    });
    library.addForArrays({
        .title = "is_tensor",
        .spellings = spelt({.torch = "is_tensor"}),
        .parameters = {{"object"}},
        .summary = "Tells whether something is a tensor.",
        .run = [](Call& call) { return call.first().value() != nullptr && call.first().value()->kind == Kind::Tensor; },
    });
    library.addForArrays({
        .title = "is_floating_point",
        .spellings = spelt({.torch = "is_floating_point", .tensor = "is_floating_point"}),
        .parameters = {{"tensor"}},
        .summary = "Tells whether a tensor holds floats.",
        .run = [](Call& call) { return isFloat(subjectOf(call).dtype()); },
    });
}

} // namespace rangelens
