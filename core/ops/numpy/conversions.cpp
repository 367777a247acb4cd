#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"

namespace rangelens {
namespace {

Value inMemoryOrder(const Value& value, const Object& order) {
    if (order.isNone() || order.equals("K"))
        return value;
    if (!order.equals("C"))
        throw Unsupported("`order={}` is not supported", order.repr());
    return contiguousValue(value);
}

Value numpyCopy(const Value& value) {
    Value copy = value.withValues(value.array);
    copy.byteSwapped = value.byteSwapped;
    return copy;
}

/// Pillow hands its pixels over as bytes, which cannot be changed.
Value sharedArray(const Object& object, std::optional<DType> dtype) {
    const Value* image = object.value();
    const Value array = asNdarray(object, dtype);
    return image != nullptr && image->kind == Kind::Pil && array.dtype() == image->dtype() ? readOnly(array) : array;
}

Object makeNdarray(Call& call) {
    Value array = sharedArray(call.first(), dtypeArgument(call));
    if (call["copy"].isNone() ? call.name() == "array" && !call.wasGiven("copy") : call["copy"].toBool())
        array = numpyCopy(array);
    if (call.name() != "ascontiguousarray")
        return inMemoryOrder(array, call["order"]);
    return contiguousValue(array.ndim() == 0 ? array.withNewAxis(0) : array);
}

Object castNdarray(Call& call) {
    const Value array = subjectOf(call);
    const DType dtype = dtypeArgument(call).value_or(DType::Float64);
    const bool copies = call["copy"].toBool() || array.byteSwapped;
    return inMemoryOrder(copies ? castValue(array, dtype) : toDType(array, dtype), call["order"]);
}

Object copyNdarray(Call& call) {
    const bool isMethod = call.spelling().form == Form::Method;
    return inMemoryOrder(numpyCopy(subjectOf(call)), isMethod && !call.wasGiven("order") ? "C" : call["order"]);
}

} // namespace

void addNumpyConversions(Library& library) {
    library.addForArrays({
        .title = "np.array",
        .spellings = spelt({.numpy = "array asarray asanyarray ascontiguousarray"}),
        .parameters = {{"object"}, {"dtype", None{}}, {"order", None{}}, {"copy", None{}}},
        .summary = "Makes an ndarray of an image, a tensor or lists. The numbers are not scaled.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = makeNdarray,
    });
    library.addForArrays({
        .title = "astype",
        .spellings = spelt({.ndarray = "astype"}),
        .parameters = {{"array"}, {"dtype"}, {"order", None{}}, {"copy", true}},
        .summary = "Changes the dtype without scaling: fractions are cut off, and what does not fit wraps around.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = castNdarray,
    });
    library.addForArrays({
        .title = "np.uint8",
        .spellings = spelt({.numpy = "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float16 float32 float64 bool"}),
        .parameters = {{"value"}},
        .summary = "Calling a dtype casts to it, as astype does.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = [](Call& call) { return sharedArray(call.first(), dtypeNamed(call.name())); },
    });
    library.addForArrays({
        .title = "copy",
        .spellings = spelt({.numpy = "copy", .ndarray = "copy"}),
        .parameters = {{"array"}, {"order", None{}}},
        .summary = "Gives the same values in memory of their own.",
        .effect = {Motion::Pointwise},
        .run = copyNdarray,
    });
    library.addForArrays({
        .title = "np.dtype",
        .spellings = spelt({.numpy = "dtype"}),
        .parameters = {{"dtype"}},
        .summary = "The dtype of that name.",
        .run = [](Call& call) { return dtypeObject(numpyDType(call.first()), Kind::NdArray); },
    });
    library.declare("numpy.ndarray");
}

} // namespace rangelens
