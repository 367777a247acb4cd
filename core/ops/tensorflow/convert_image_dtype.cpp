#include "core/array/arithmetic.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"

#include <cmath>

namespace rangelens {
namespace {

constexpr std::string_view tensorflowPrefix = "tensorflow.";

DType tensorflowDType(const Object& dtype) {
    const auto* symbol = dtype.get<Symbol>();
    if (symbol == nullptr || !symbol->name.starts_with(tensorflowPrefix))
        return numpyDType(dtype);
    return numpyDType(symbol->name.substr(tensorflowPrefix.size()));
}

/// Clamps to the values of the array's own dtype that the integer `dtype` can hold, then casts.
Array saturatingCast(const Array& array, DType dtype) {
    Array values = array;
    const DType own = values.dtype();
    if (lowestOf(own) < lowestOf(dtype))
        values = combine(Binary::Maximum, values, lowestOf(dtype));
    if (highestOf(own) > highestOf(dtype)) {
        if (Array::filled(highestOf(dtype), {}, own).at({}) != highestOf(dtype) || byteSize(dtype) == 8)
            throw Unsupported("saturating {} to {} is not supported", nameOf(own), nameOf(dtype));
        values = combine(Binary::Minimum, values, highestOf(dtype));
    }
    return cast(values, dtype);
}

Value convertAsTensorflow(Call& call) {
    const Value image = asNdarray(call.first());
    const DType from = image.dtype();
    const DType to = tensorflowDType(call["dtype"]);
    if (to == DType::Bool)
        throw PythonError("AttributeError", "convert_image_dtype converts only to integers and floats");
    if (from == DType::Bool)
        throw Unsupported("`convert_image_dtype` of bools is not supported");
    if (from == to || (isFloat(from) && isFloat(to)))
        return castValue(image, to);

    const auto narrowed = [&](const Array& values) {
        return (call["saturate"].toBool() ? saturatingCast : cast)(values, to);
    };
    const double ratio = (highestOf(to) + 1) / (highestOf(from) + 1);
    Array values;
    if (isFloat(to))
        values = combine(Binary::Multiply, cast(image.array, to), 1 / highestOf(from));
    else if (isFloat(from))
        values = narrowed(combine(Binary::Multiply, image.array, highestOf(to) + 0.5));
    else if (ratio < 1)
        values = narrowed(combine(Binary::FloorDivide, image.array, 1 / ratio));
    else
        values = combine(Binary::Multiply, narrowed(image.array), ratio);
    Value result = image.withValues(std::move(values)).copied();
    result.meaning.rescale((isFloat(to) ? 1 : highestOf(to)) / (isFloat(from) ? 1 : highestOf(from)));
    return result;
}

} // namespace

void addTensorflow(Library& library) {
    for (int i = 0; i <= static_cast<int>(DType::Float64); ++i)
        if (const auto dtype = static_cast<DType>(i); dtype != DType::BFloat16)
            library.declare(fmt::format("{}{}", tensorflowPrefix, nameOf(dtype)));
    library.add({
        .title = "tf.image.convert_image_dtype",
        .spellings = {{"tensorflow.image.convert_image_dtype"}},
        .parameters = {{"image"}, {"dtype"}, {"saturate", false}, {"name", None{}}},
        .summary = "Changes the dtype and scales to its range. Without `saturate`, values beyond it wrap around.",
        .effect = {Motion::Pointwise, Change::ScaleToDtype},
        .run =
            [](Call& call) {
                Value result = convertAsTensorflow(call);
                result.isTensorflows = true;
                return result;
            },
    });
    library.add({
        .title = "tf.Tensor.numpy",
        .spellings = {{"numpy.ndarray.numpy", Form::Method}},
        .parameters = {{"tensor"}},
        .summary = "Gives a TensorFlow result as an ndarray, which is how RangeLens holds it anyway.",
        .effect = {Motion::Pointwise},
        .run =
            [](Call& call) {
                Value array = call.image().copied();
                if (!std::exchange(array.isTensorflows, false))
                    throw PythonError("AttributeError", "'numpy.ndarray' object has no attribute 'numpy'");
                return array;
            },
    });
}

} // namespace rangelens
