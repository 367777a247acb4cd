#include "core/ops/cv2/binding.h"

#include "core/array/arithmetic.h"
#include "core/array/byte_order.h"
#include "core/array/listing.h"

#include <algorithm>
#include <utility>

namespace rangelens {
namespace {

const Value* asNdArray(const Object& object) {
    return object.value() != nullptr && object.value()->kind == Kind::NdArray ? object.value() : nullptr;
}

/// cv2 takes no notice of an ndarray's byte order.
Value withBytesMisread(const Value& image) {
    if (byteSize(image.dtype()) != 2)
        throw Unsupported("cv2 misreads the bytes of a big-endian {} array; convert it with astype first",
                          nameOf(image.dtype()));
    Value result = image.withValues(withBytesSwapped(image.array));
    result.meaning.restart(std::nullopt);
    return result;
}

int toCvInteger(const Call& call, std::string_view parameter, const Object& number) {
    const Value* array = number.value();
    const bool isWhole = array != nullptr ? array->ndim() == 0 && isInteger(array->dtype()) : number.is<std::int64_t>();
    if (!isWhole || !std::in_range<int>(number.toInteger()))
        throw PythonError("error", "cv2.{} needs whole numbers for {}, not {}", call.name(), parameter, number.repr());
    return static_cast<int>(number.toInteger());
}

} // namespace

Value cvImage(const Call& call, const Object& argument) {
    if (argument.isNone())
        throw PythonError("error", "cv2.{} got None, which is what cv2.imread gives for a file that it cannot read",
                          call.name());
    const Value* array = asNdArray(argument);
    const bool isScalar = argument.isNumber() || (argument.is<SequenceRef>() && argument.sequence()->isTuple);
    if (isScalar || (array != nullptr && array->ndim() < 2))
        throw Unsupported("RangeLens runs cv2.{} only on arrays with rows and columns", call.name());
    if (array == nullptr)
        throw PythonError("error", "cv2.{} needs an ndarray, not {}; convert it with np.array", call.name(),
                          argument.typeName());

    Value image = array->ndim() == 2 ? array->withNewAxis(2) : *array;
    if (image.ndim() > 3 || image.array.dim(2) > mostCvChannels || image.array.size() == 0) {
        const std::string problem = fmt::format("needs an image of the shape (H, W) or (H, W, C), not empty and with "
                                                "up to {} channels, but got {}",
                                                mostCvChannels, toText(array->shape()));
        if (call.name() == "resize" || call.name() == "cvtColor")
            throw PythonError("error", "cv2.{} {}", call.name(), problem);
        throw Unsupported("In RangeLens, cv2.{} {}", call.name(), problem);
    }
    if (image.byteSwapped)
        image = withBytesMisread(image);
    if (image.dtype() == DType::Int64 || image.dtype() == DType::UInt64)
        image = image.withValues(cast(image.array, DType::Int32));
    return image;
}

void requireCvDtype(const Call& call, const Value& image, std::initializer_list<DType> dtypes) {
    if (std::ranges::contains(dtypes, image.dtype()))
        return;
    const std::string names = listed(dtypes, [](DType dtype) { return nameOf(dtype); });
    throw PythonError("error", "cv2.{} cannot do this with {} values; convert them with astype to one of {}",
                      call.name(), nameOf(call.first().value()->dtype()), names);
}

void requireCvArithmetic(const Call& call, const Value& image) {
    requireCvDtype(call, image, {DType::UInt8, DType::UInt16, DType::Int16, DType::Float32, DType::Float64});
}

int cvInteger(const Call& call, std::string_view parameter, int fallback) {
    return call[parameter].isNone() ? fallback : toCvInteger(call, parameter, call[parameter]);
}

double cvNumber(const Call& call, std::string_view parameter, double fallback) {
    const Object& number = call[parameter];
    if (number.isNone())
        return fallback;
    const Value* array = asNdArray(number);
    if (number.is<bool>() || (!number.isNumber() && (array == nullptr || array->ndim() > 0)))
        throw PythonError("error", "cv2.{} needs a number for {}, not {}", call.name(), parameter, number.repr());
    return number.toNumber();
}

CvSize cvSize(const Call& call, std::string_view parameter) {
    const Object& size = call[parameter];
    if (size.isNone())
        return {};
    const bool isSequence = size.items() != nullptr || (asNdArray(size) != nullptr && size.value()->ndim() == 1);
    const std::vector<Object> items = isSequence ? size.toItems() : std::vector<Object>();
    if (items.size() != 2)
        throw PythonError("error", "cv2.{} needs (width, height) for {}, not {}", call.name(), parameter, size.repr());
    return {toCvInteger(call, parameter, items[0]), toCvInteger(call, parameter, items[1])};
}

Value cvArray(const Value& image) {
    return (image.array.dim(2) == 1 ? image.selected(2, 0) : image).copied();
}

Value cvResult(Call& call, const Value& image) {
    Value result = cvArray(image);
    const Object& destination = call["dst"];
    const Value* target = asNdArray(destination);
    if (target == nullptr) {
        if (!destination.isNone() && !destination.isNumber() && destination.items() == nullptr)
            throw PythonError("error", "cv2.{} needs an ndarray or None for dst, not {}", call.name(),
                              destination.typeName());
        return result;
    }
    if (!target->pythonLayout.isContiguous() || (isInteger(target->dtype()) && byteSize(target->dtype()) == 8))
        throw Unsupported("RangeLens cannot tell whether cv2.{} would write into this dst; pass None", call.name());
    if (target->dtype() != result.dtype())
        return result;
    if (target->shape() == result.shape())
        return call.inPlace(*target, result);
    return target->shape() == image.shape() ? call.inPlace(*target, image) : result;
}

void defineCvConstants(Library& library, std::string_view prefix,
                       std::initializer_list<std::pair<std::string_view, int>> constants) {
    for (const auto& [name, number] : constants)
        library.define(fmt::format("cv2.{}_{}", prefix, name), number);
}

} // namespace rangelens
