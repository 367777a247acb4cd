#include "core/ops/torchvision/convert_dtype.h"

#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/torchvision/spellings.h"

#include <cmath>

namespace rangelens {
namespace {

Value floatsToIntegers(const Value& tensor, DType dtype) {
    const bool tooCoarse = (tensor.dtype() == DType::Float32 && (dtype == DType::Int32 || dtype == DType::Int64)) ||
                           (tensor.dtype() == DType::Float64 && dtype == DType::Int64);
    if (tooCoarse)
        throw PythonError("RuntimeError", "{} has too few digits to be scaled to {} safely", nameOf(tensor.dtype()),
                          nameOf(dtype));
    constexpr double margin = 1e-3;
    return castValue(torchBinary(Binary::Multiply, tensor, whiteOfTensor(dtype) + 1 - margin), dtype);
}

Value integersToIntegersV1(const Value& tensor, DType dtype) {
    const double ratio = (whiteOfTensor(dtype) + 1) / (whiteOfTensor(tensor.dtype()) + 1);
    if (ratio < 1)
        return castValue(torchBinary(Binary::FloorDivide, tensor, static_cast<std::int64_t>(1 / ratio)), dtype);
    return torchBinary(Binary::Multiply, castValue(tensor, dtype), static_cast<std::int64_t>(ratio));
}

Value integersToIntegersV2(const Value& tensor, DType dtype) {
    for (const DType type : {tensor.dtype(), dtype})
        if (whiteOfTensor(type) == 1)
            throw PythonError("TypeError", "v2 cannot scale between {} and another integer dtype", nameOf(type));
    const int shift = std::ilogb(whiteOfTensor(dtype) + 1) - std::ilogb(whiteOfTensor(tensor.dtype()) + 1);
    if (shift > 0)
        return torchBinary(Binary::Multiply, castValue(tensor, dtype), std::int64_t{1} << shift);
    const Value wide = tensor.dtype() == DType::UInt16 ? castValue(tensor, DType::Int32) : tensor;
    return castValue(torchBinary(Binary::ShiftRight, wide, -shift), dtype);
}

/// `scale` is false for a plain cast.
Object convertV2(Call& call, DType dtype, bool scale) {
    const Value& input = call.image();
    if (input.kind != Kind::Tensor)
        return passThrough(call);
    const bool scales = scale && input.tensorType != TensorType::Mask;
    return withTensorTypeFor(call, scales ? convertImageDtype(input, dtype, Api::V2) : toDType(input, dtype));
}

Object runConvertImageDtype(Call& call) {
    const DType dtype = torchDType(call["dtype"]);
    if (call.api() == Api::V2 && call.spelling().form == Form::Transform)
        return convertV2(call, dtype, true);
    if (call.api() == Api::V2 && call.image().kind != Kind::Tensor)
        throw PythonError("AttributeError", "convert_image_dtype needs a tensor, not {}", call.first().typeName());
    return convertImageDtype(call.image(Kind::Tensor), dtype, call.api());
}

Object runToDtype(Call& call) {
    const Object* dtype = &call["dtype"];
    if (const auto* choices = dtype->get<DictRef>()) {
        dtype = (*choices)->find(Symbol{call.first().typeName()});
        dtype = dtype != nullptr ? dtype : (*choices)->find("others");
        if (dtype == nullptr)
            throw PythonError("ValueError", "the dict gives no dtype for {}; add the key \"others\"",
                              call.first().typeName());
        if (dtype->isNone())
            return call.first();
    } else if (call.spelling().form == Form::Transform && call.image().tensorType == TensorType::Mask) {
        return call.first();
    }
    return convertV2(call, torchDType(*dtype), call["scale"].toBool());
}

Parameter imageDTypeParameter() {
    return {.name = "dtype",
            .fallback = Symbol{"torch.float32"},
            .choices = {"torch.float32", "torch.float64", "torch.float16", "torch.bfloat16", "torch.uint8",
                        "torch.uint16", "torch.int16", "torch.int32", "torch.int64"}};
}

} // namespace

double whiteOfTensor(DType dtype) {
    return isInteger(dtype) && dtype != DType::UInt32 && dtype != DType::UInt64 ? highestOf(dtype) : 1;
}

Value convertImageDtype(const Value& tensor, DType dtype, Api api) {
    if (tensor.dtype() == dtype || (isFloat(tensor.dtype()) && isFloat(dtype)))
        return toDType(tensor, dtype);
    const double white = whiteOfTensor(tensor.dtype());
    Value result;
    if (isFloat(tensor.dtype()))
        result = floatsToIntegers(tensor, dtype);
    else if (!isFloat(dtype))
        result = api == Api::V1 ? integersToIntegersV1(tensor, dtype) : integersToIntegersV2(tensor, dtype);
    else if (api == Api::V1)
        result = torchBinary(Binary::Divide, castValue(tensor, dtype), white);
    else
        result = torchBinary(Binary::Multiply, castValue(tensor, dtype), 1 / white);
    // Nominally white stays white, whichever factor the rounding calls for.
    result.meaning = tensor.meaning;
    result.meaning.rescale(whiteOfTensor(dtype) / white);
    return result;
}

void addDtypeConversions(Library& library) {
    library.add({
        .title = "ConvertImageDtype",
        .spellings = inBothApis("ConvertImageDtype", "convert_image_dtype"),
        .parameters = {{"image"}, imageDTypeParameter()},
        .summary =
            "Changes the dtype and scales the values from the old dtype's range to the new one's; floats span 0..1.",
        .effect = {Motion::Pointwise, Change::ScaleToDtype},
        .run = runConvertImageDtype,
        .menu = MenuEntry{"Convert", "ConvertImageDtype(torch.float32)"},
        .construct =
            [](Call& call) {
                if (call.api() == Api::V1 && !call.wasGiven("dtype"))
                    throw PythonError("TypeError", "ConvertImageDtype() needs the argument `dtype`");
            },
    });
    library.add({
        .title = "ToDtype",
        .spellings = inV2("ToDtype", "to_dtype"),
        .parameters = {{"inpt"}, imageDTypeParameter(), flagParameter("scale", false)},
        .summary = "Changes the dtype, and scales the values to its range only with scale=True.",
        .effect = {Motion::Pointwise, Change::ScaleToDtype},
        .run = runToDtype,
        .menu = MenuEntry{"Convert", "v2.ToDtype(torch.float32, scale=True)"},
        .construct =
            [](Call& call) {
                if (!call.wasGiven("dtype"))
                    throw PythonError("TypeError", "ToDtype() needs the argument `dtype`");
                if (!call["dtype"].is<DictRef>() && !isTorchDType(call["dtype"]))
                    throw PythonError("ValueError", "ToDtype needs a torch dtype or a dict, not {}",
                                      call["dtype"].repr());
            },
        .v2Accepts = [](const Value& value) { return value.kind == Kind::Tensor; },
    });
}

} // namespace rangelens
