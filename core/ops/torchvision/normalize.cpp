#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/torchvision/spellings.h"

#include <algorithm>

namespace rangelens {
namespace {

Value perChannelTensor(const Object& numbers, DType dtype) {
    const Value tensor = asTensor(numbers, dtype);
    return tensor.ndim() == 1 ? tensor.withNewAxis(1).withNewAxis(2) : tensor;
}

/// v1 looks for a zero after rounding to the tensor's dtype, and v2 before.
void checkDeviation(const Call& call, DType dtype) {
    const bool isV2 = call.api() == Api::V2;
    if (isV2 && call.spelling().form == Form::Function && call["std"].value() != nullptr)
        return;
    const std::vector<double> numbers = asTensor(call["std"], isV2 ? DType::Float64 : dtype).array.toDoubles();
    if (std::ranges::contains(numbers, 0.0))
        throw PythonError("ValueError", "std is zero, so Normalize would divide by zero");
}

void checkKeepsShape(const Value& tensor, const Value& numbers, std::string_view name) {
    if (broadcastShapes(tensor.shape(), numbers.shape()) != tensor.shape())
        throw PythonError("RuntimeError", "{} has {} values, but the tensor of shape {} has {} channel{}", name,
                          numbers.array.size(), toText(tensor.shape()), tensor.array.dim(-3),
                          tensor.array.dim(-3) == 1 ? "" : "s");
}

Object normalize(Call& call) {
    const Value& tensor = call.image(Kind::Tensor);
    if (call.api() == Api::V2 && tensor.tensorType == TensorType::Mask)
        return passThrough(call);
    if (!isFloat(tensor.dtype()))
        throw PythonError("TypeError", "Normalize needs a float tensor, not {}", nameOf(tensor.dtype()));
    if (tensor.ndim() < 3)
        throw PythonError(call.api() == Api::V1 && tensor.ndim() < 2 ? "TypeError" : "ValueError",
                          "Normalize needs the shape (..., C, H, W), not {}", toText(tensor.shape()));
    checkDeviation(call, tensor.dtype());
    const Value mean = perChannelTensor(call["mean"], tensor.dtype());
    const Value deviation = perChannelTensor(call["std"], tensor.dtype());

    // v2 subtracts into a new tensor, so there one channel may become three.
    const bool inPlace = call["inplace"].toBool();
    if (call.api() == Api::V1 || inPlace || tensor.array.dim(-3) != 1)
        checkKeepsShape(tensor, mean, "mean");
    const Value centred = torchBinary(Binary::Subtract, tensor, mean);
    checkKeepsShape(centred, deviation, "std");
    const Value result = withTensorTypeFor(call, torchBinary(Binary::Divide, centred, deviation));
    return inPlace ? call.inPlace(tensor, result) : result;
}

} // namespace

void addNormalize(Library& library) {
    library.add({
        .title = "Normalize",
        .spellings = inBothApis("Normalize", "normalize"),
        .parameters = {{"tensor"},
                       sliderParameter("mean", {}, 0, 1),
                       sliderParameter("std", {}, 0.01, 1),
                       flagParameter("inplace", false)},
        .summary = "Subtracts each channel's mean and divides by its std, so the values leave 0..1.",
        .effect = {.motion = Motion::Pointwise, .change = Change::Standardise, .assumes = {.tensorAxes = "CHW"}},
        .run = normalize,
        .menu = MenuEntry{"Values", "Normalize(mean=[0.485, 0.456, 0.406], std=[0.229, 0.224, 0.225])"},
        .construct =
            [](Call& call) {
                if (call.api() == Api::V2 && (call["mean"].isNumber() || call["std"].isNumber()))
                    throw PythonError("TypeError", "v2.Normalize needs a list for mean and for std, not a number");
            },
    });
}

} // namespace rangelens
