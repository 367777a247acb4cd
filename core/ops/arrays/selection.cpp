#include "core/ops/arrays/selection.h"

#include "core/array/scan.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/rules.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Lists become arrays, and arrays without axes become numbers.
Object indexPart(const Object& part, Kind kind) {
    if (part.isNone() || part.is<Ellipsis>() || part.is<SliceRef>() || part.is<std::int64_t>())
        return part;
    if (!part.is<bool>() && part.items() == nullptr && part.value() == nullptr)
        throw PythonError("IndexError", "an index needs whole numbers, slices or arrays, not {}", part.typeName());
    const bool isEmpty = part.items() != nullptr && part.items()->empty();
    Value array = asNdarray(part, isEmpty ? std::optional(DType::Int64) : std::nullopt);
    if (isFloat(array.dtype()))
        throw PythonError("IndexError", "an index array needs integers or bools, not {}", nameOf(array.dtype()));
    const bool isTorchs = kind == Kind::Tensor && part.value() != nullptr && part.value()->kind == Kind::Tensor;
    if (kind == Kind::Tensor && array.dtype() == DType::UInt8 && (isTorchs || array.ndim() > 0))
        array = castValue(array, DType::Bool);
    if (array.ndim() == 0 && array.dtype() == DType::Bool)
        throw Unsupported("a single bool as an index is not supported");
    if (array.ndim() == 0)
        return Object(array).toInteger();
    if (isTorchs && array.dtype() != DType::Bool && array.dtype() != DType::Int32 && array.dtype() != DType::Int64)
        throw PythonError("IndexError", "torch cannot index with {}; call .long() on it first", nameOf(array.dtype()));
    return array;
}

int axesUsedBy(const Object& part) {
    if (const Value* array = part.value())
        return AxisPicker{*array}.axisCount();
    return part.isNone() || part.is<Ellipsis>() ? 0 : 1;
}

std::vector<Object> indexParts(const Object& index, Kind kind) {
    const bool isTuple = index.items() != nullptr && index.sequence()->isTuple;
    const auto isNumber = [](const Object& item) { return item.isNumber(); };
    if (kind == Kind::Tensor && !isTuple && index.items() != nullptr && !std::ranges::all_of(*index.items(), isNumber))
        throw Unsupported("a nested list as a tensor's index is not supported; use a tuple or a tensor");
    std::vector<Object> parts = isTuple ? *index.items() : std::vector{index};
    for (Object& part : parts)
        part = indexPart(part, kind);
    if (std::ranges::count_if(parts, &Object::is<Ellipsis>) > 1)
        throw PythonError("IndexError", "an index can have only one ...");
    return parts;
}

void checkPosition(double position, Index length, int axis) {
    if (position < static_cast<double>(-length) || position >= static_cast<double>(length))
        throw PythonError("IndexError", "index {} is out of bounds for axis {}, which has {} positions", position, axis,
                          length);
}

void checkPicker(const AxisPicker& picker, const Shape& shape) {
    const auto first = shape.begin() + picker.axis;
    if (picker.isMask()) {
        if (const Shape covered(first, first + picker.axisCount()); covered != picker.value.shape())
            throw PythonError("IndexError", "a mask of shape {} does not fit axes of shape {}",
                              toText(picker.value.shape()), toText(covered));
    } else if (const std::optional<Interval> range = extremesOf(picker.value.array).finite) {
        checkPosition(range->high, *first, picker.axis);
        checkPosition(range->low, *first, picker.axis);
    }
}

/// Whether nothing stands between the arrays of an index. NumPy counts numbers among them; torch applies those first.
bool pickersAdjoin(const std::vector<Object>& parts, Kind kind) {
    int groups = 0;
    bool inGroup = false;
    for (const Object& part : parts) {
        if (part.is<std::int64_t>() && kind == Kind::Tensor)
            continue;
        const bool picks = part.value() != nullptr || part.is<std::int64_t>();
        groups += picks && !inGroup ? 1 : 0;
        inGroup = picks;
    }
    return groups == 1;
}

Value slicedBy(const Value& view, int axis, const Slice& slice) {
    if (view.kind == Kind::Tensor && !slice.step.isNone() && slice.step.toInteger() < 0)
        throw PythonError("ValueError", "a tensor cannot be sliced with a negative step; use .flip() instead");
    return view.sliced(axis, slice.over(view.array.dim(axis)));
}

} // namespace

Selection select(const Value& array, const Object& index) {
    const std::vector<Object> parts = indexParts(index, array.kind);
    int spare = array.ndim();
    for (const Object& part : parts)
        spare -= axesUsedBy(part);
    if (spare < 0)
        throw PythonError("IndexError", "too many indices: {} for an array of shape {}", array.ndim() - spare,
                          toText(array.shape()));
    Selection selection{array, {}};
    Value& view = selection.view;
    view.tensorType = TensorType::Plain;
    int axis = 0;
    for (const Object& part : parts) {
        if (part.is<Ellipsis>()) {
            axis += spare;
        } else if (part.isNone()) {
            view = view.withNewAxis(axis++);
        } else if (const auto* slice = part.get<SliceRef>()) {
            view = slicedBy(view, axis++, **slice);
        } else if (const auto* position = part.get<std::int64_t>()) {
            checkPosition(part.toNumber(), view.array.dim(axis), axis);
            view = view.selected(axis, *position < 0 ? *position + view.array.dim(axis) : *position);
        } else {
            selection.pickers.push_back({*part.value(), axis});
            checkPicker(selection.pickers.back(), view.shape());
            axis += axesUsedBy(part);
        }
    }
    if (!selection.pickers.empty() && pickersAdjoin(parts, array.kind))
        selection.pickedAt = selection.pickers.front().axis;
    return selection;
}

} // namespace rangelens
