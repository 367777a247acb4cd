#include "core/array/arithmetic.h"
#include "core/array/limits.h"
#include "core/array/pointwise.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/dtypes.h"

#include <cmath>

namespace rangelens {
namespace {

DType defaultFloat(Kind kind) {
    return kind == Kind::Tensor ? DType::Float32 : DType::Float64;
}

Array fillFor(const Call& call, const Shape& shape, std::optional<DType> dtype) {
    const Kind kind = libraryOf(call);
    const Object* given = call.find("fill_value");
    if (given == nullptr)
        return Array::filled(!call.name().contains("ones") ? 0 : 1, shape, dtype.value_or(defaultFloat(kind)));
    const Value fill = asArray(kind, kind == Kind::Tensor && !given->isNumber() ? given->toNumber() : *given, dtype);
    if (commonShape(kind, fill.shape(), shape) != shape)
        throw PythonError("ValueError", "a fill of shape {} does not fit {}", toText(fill.shape()), toText(shape));
    return fill.array.broadcastTo(shape);
}

Object filledArray(Call& call) {
    const Kind kind = libraryOf(call);
    return newArray(kind, fillFor(call, newShape(kind, call["shape"]), dtypeArgument(call)));
}

Object filledLike(Call& call) {
    const Value model = subjectOf(call);
    Value result = model.withValues(fillFor(call, model.shape(), dtypeArgument(call).value_or(model.dtype())));
    result.meaning.restart(std::nullopt);
    return result;
}

Object arrayOfRange(Call& call) {
    const Kind kind = libraryOf(call);
    const bool hasStart = !call["stop"].isNone();
    const Object start = hasStart ? call["start"] : 0;
    const Object& stop = call[hasStart ? "stop" : "start"];
    bool hasFloats = false;
    for (const Object& bound : {start, stop, call["step"]})
        hasFloats = hasFloats || isFloat(asArray(kind, bound).dtype());
    const DType dtype = dtypeArgument(call).value_or(hasFloats ? defaultFloat(kind) : DType::Int64);
    const double first = start.toNumber();
    const double step = call["step"].toNumber();
    const double count = std::ceil((stop.toNumber() - first) / step);
    const bool isWhole = first == std::floor(first) && step == std::floor(step);
    constexpr double exactInFloats = 1 << 24;
    if (!std::isfinite(count) || count < 0 || dtype == DType::Bool || isHalfPrecision(dtype) ||
        ((!isWhole || std::abs(first) + std::abs(count * step) > exactInFloats) && dtype != DType::Int64 &&
         (kind == Kind::Tensor || dtype != DType::Float64)) ||
        (!isWhole && dtype == DType::Int64))
        throw Unsupported("`arange` with these bounds and this dtype is not supported; use whole numbers");
    const Array counter = countingUp(static_cast<Index>(std::min(count, 0x1p62)));
    // NumPy takes the step from the first two values, after they have been rounded.
    const double stride = first + step - first;
    return newArray(kind, cast(mapEach<double>(counter, [=](double i) { return first + i * stride; }), dtype));
}

Object identityMatrix(Call& call) {
    const Kind kind = libraryOf(call);
    const Shape shape = newShape(kind, Object::tuple({call["N"], call["M"].isNone() ? call["N"] : call["M"]}));
    const Array diagonal =
        combine(Binary::Equal, countingUp(shape[0]).withNewAxis(1), countingUp(shape[1]), DType::Int64);
    return newArray(kind, cast(diagonal, dtypeArgument(call).value_or(defaultFloat(kind))));
}

} // namespace

void addCreation(Library& library) {
    library.addForArrays({
        .title = "np.zeros",
        .spellings = spelt({.numpy = "zeros ones"}),
        .parameters = {{"shape"}, {"dtype", None{}}},
        .summary = "Makes an ndarray of zeros or ones, float64 by default.",
        .effect = {Motion::Pointwise},
        .run = filledArray,
    });
    library.addForArrays({
        .title = "torch.zeros",
        .spellings = spelt({.torch = "zeros ones"}),
        .parameters = {{"*shape", {}, "size"}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Makes a tensor of zeros or ones, float32 by default.",
        .effect = {Motion::Pointwise},
        .run = filledArray,
    });
    library.addForArrays({
        .title = "full",
        .spellings = spelt({.numpy = "full", .torch = "full"}),
        .parameters = {{"shape", {}, "size"}, {"fill_value"}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Makes an array that has one value everywhere.",
        .effect = {Motion::Pointwise},
        .run = filledArray,
    });
    library.addForArrays({
        .title = "zeros_like",
        .spellings = spelt({.numpy = "zeros_like ones_like", .torch = "zeros_like ones_like"}),
        .parameters = {{"array"}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Makes zeros or ones with the shape and dtype of another array.",
        .effect = {Motion::Pointwise},
        .run = filledLike,
    });
    library.addForArrays({
        .title = "full_like",
        .spellings = spelt({.numpy = "full_like", .torch = "full_like"}),
        .parameters = {{"array"}, {"fill_value"}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Makes one value with the shape and dtype of another array.",
        .effect = {Motion::Pointwise},
        .run = filledLike,
    });
    library.addForArrays({
        .title = "arange",
        .spellings = spelt({.numpy = "arange", .torch = "arange"}),
        .parameters = {{"start"}, {"stop", None{}, "end"}, {"step", 1}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Counts from a start up to, but not including, a stop.",
        .run = arrayOfRange,
    });
    library.addForArrays({
        .title = "eye",
        .spellings = spelt({.numpy = "eye", .torch = "eye"}),
        .parameters = {{"N", {}, "n"}, {"M", None{}, "m"}, {"dtype", None{}}, {"device", None{}}},
        .summary = "Makes a matrix with ones on its diagonal, whose rows are one-hot codes.",
        .run = identityMatrix,
    });
}

} // namespace rangelens
