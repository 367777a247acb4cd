#include "core/array/element.h"
#include "core/array/rearrange.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/operators.h"
#include "core/ops/arrays/rules.h"
#include "core/ops/arrays/selection.h"

#include <algorithm>

namespace rangelens {
namespace {

Value assignedValue(const Value& target, const Selection& selection, const Object& given) {
    const Value* array = given.value();
    if (target.kind == Kind::Tensor && isWideUnsigned(target.dtype()) && !selection.pickers.empty())
        throw PythonError("NotImplementedError", "torch cannot assign at chosen places of {}", nameOf(target.dtype()));
    if (target.kind == Kind::Tensor && !given.isNumber() && (array == nullptr || array->kind != Kind::Tensor) &&
        (array == nullptr || array->ndim() > 0))
        throw PythonError("TypeError", "a {} cannot be assigned to a tensor", given.typeName());
    const bool fills = selection.pickers.size() == 1 && selection.pickers.front().isMask() && array != nullptr &&
                       array->array.size() == 1;
    if (target.kind == Kind::Tensor && array != nullptr && array->kind == Kind::Tensor && !selection.pickers.empty() &&
        !fills && array->dtype() != target.dtype())
        throw PythonError("RuntimeError", "torch cannot put {} values at chosen places of a {} tensor",
                          nameOf(array->dtype()), nameOf(target.dtype()));
    return asArray(target.kind, given, target.dtype());
}

Array fittedTo(const Value& value, const Shape& shape) {
    Array values = value.array;
    while (values.ndim() > std::ssize(shape) && values.dim(0) == 1)
        values = values.selected(0, 0);
    if (broadcastShapes(values.shape(), shape) != shape)
        throw PythonError(valueErrorOf(value.kind), "values of shape {} do not fit a place of shape {}",
                          toText(value.shape()), toText(shape));
    return values.broadcastTo(shape);
}

/// `view[mask] = value` as a choice, which stays on tables. Empty unless all chosen places get the same value.
std::optional<Array> filledByMask(const Selection& selection, const Value& value) {
    const Array& view = selection.view.array;
    const AxisPicker& picker = selection.pickers.front();
    const int trailing = view.ndim() - picker.axis - picker.axisCount();
    if (selection.pickers.size() > 1 || !picker.isMask() || (value.ndim() > trailing && value.array.size() != 1) ||
        (selection.pickedAt != picker.axis && value.array.size() != 1))
        return std::nullopt;
    Array mask = picker.value.array;
    for (int i = 0; i < trailing; ++i)
        mask = mask.withNewAxis(mask.ndim());
    const Array fill = fittedTo(value, {view.shape().end() - trailing, view.shape().end()});
    return choose(mask, fill, view, view.dtype());
}

Array scattered(Selection selection, const Value& value) {
    const Array before = selection.view.array.contiguous();
    selection.view.array = countingUp(before.size()).reshaped(before.shape());
    const Array places = picked(selection).array.contiguous();
    const Array values = fittedTo(value, places.shape()).contiguous();

    ArrayBuilder after(before.dtype(), before.shape());
    visitElementSize(byteSize(before.dtype()), [&]<class T>(T) {
        std::copy_n(before.data<T>(), before.size(), after.data<T>());
        const auto* place = places.data<Index>();
        const T* from = values.data<T>();
        for (Index i = 0, count = places.size(); i < count; ++i)
            after.data<T>()[place[i]] = from[i];
    });
    return std::move(after).finish();
}

Array viewAfterAssignment(const Selection& selection, const Value& value) {
    if (selection.pickers.empty())
        return fittedTo(value, selection.view.shape());
    std::optional<Array> filled = filledByMask(selection, value);
    return filled ? *std::move(filled) : scattered(selection, value);
}

/// The target in C order, with its channels named by their positions, so that a view of it tells where it lies.
Value probeOf(const Value& target) {
    Value probe = target.copied();
    probe.meaning.toSource = PixelMap{};
    for (std::size_t i = 0; i < probe.meaning.channels.size(); ++i)
        probe.meaning.channels[i].name = std::to_string(i);
    return probe;
}

/// A blank array stands for the picture that it is filled from.
void adoptOrigin(Value& target, const Value& view, const Value& origin) {
    Meaning& meaning = target.meaning;
    if (meaning.source != Source::None || !isPicture(origin) || target.ndim() < 2)
        return;
    if (target.shape() == origin.shape())
        target.assumeAxes(origin.meaning.axes);
    meaning.source = origin.meaning.source;
    meaning.role = origin.meaning.role;
    meaning.toSource = origin.meaning.toSource;
    if (meaning.toSource && view.meaning.toSource)
        meaning.toSource = meaning.toSource->after(view.meaning.toSource->inverted());
    meaning.white.reset();
    target.info = origin.info;
}

/// The channels that a picture is written to take on its names and its scale.
void adoptChannels(Meaning& meaning, const Selection& selection, const Value& value) {
    const std::vector<Channel> written =
        (selection.pickers.empty() ? selection.view : picked(selection)).meaning.channels;
    const std::vector<Channel>& given = value.meaning.channels;
    for (std::size_t i = 0; i < meaning.channels.size(); ++i)
        for (std::size_t j = 0; j < written.size(); ++j)
            if (written[j].name == std::to_string(i) && !given.empty())
                meaning.channels[i] = given[given.size() == written.size() ? j : 0];
    meaning.white = value.meaning.white;
}

} // namespace

Value setArrayItem(Call& call, const Value& target, const Object& index, const Object& value) {
    checkWritable(target);
    const Value probe = probeOf(target);
    const Selection selection = select(probe, index);
    const Value assigned = assignedValue(target, selection, value);
    const Array changed = viewAfterAssignment(selection, assigned);

    Value result = target;
    const Layout& whole = probe.pythonLayout;
    const Layout& part = selection.view.pythonLayout;
    result.array = changed;
    if (part != whole) {
        const std::vector<Placement> placements = {{whole, target.array}, {part, changed}};
        result.array = viewOf(assemble(target.dtype(), target.array.size(), std::nullopt, placements), whole);
    }
    adoptOrigin(result, selection.view, assigned);
    for (const AxisPicker& picker : selection.pickers)
        adoptOrigin(result, selection.view, picker.value);
    if (isPicture(assigned) && assigned.meaning.axis('H') && assigned.meaning.axis('W'))
        adoptChannels(result.meaning, selection, assigned);
    return call.inPlace(result, result);
}

} // namespace rangelens
