#include "core/array/limits.h"
#include "core/array/pointwise.h"
#include "core/array/rearrange.h"
#include "core/ops/arrays/operators.h"
#include "core/ops/arrays/rules.h"
#include "core/ops/arrays/selection.h"

#include <algorithm>

namespace rangelens {
namespace {

/// `table[codes]`, for a table of one or two axes. It is pointwise in the codes, so they may stay on their own table.
Array lookedUp(const Array& table, const Array& codes) {
    const Array entries = table.contiguous();
    const Index rows = table.dim(0);
    const Index width = table.size() / rows;
    const bool hasColumns = table.ndim() == 2;
    const std::vector<Operand> operands = {{hasColumns ? codes.withNewAxis(codes.ndim()) : codes, DType::Int64},
                                           {countingUp(width), DType::Int64}};
    return visitElementSize(byteSize(table.dtype()), [&]<class T>(T) {
        const T* from = entries.data<T>();
        return mapValues(operands, table.dtype(), [=](const void* const* in, void* out, Index count) {
            const auto* row = static_cast<const Index*>(in[0]);
            const auto* column = static_cast<const Index*>(in[1]);
            for (Index i = 0; i < count; ++i)
                static_cast<T*>(out)[i] =
                    from[std::clamp<Index>(row[i] < 0 ? row[i] + rows : row[i], 0, rows - 1) * width + column[i]];
        });
    });
}

Value lookUp(const Value& table, const Value& codes) {
    Array values = lookedUp(table.array, codes.array);
    const Value spread = table.ndim() == 2 ? codes.withNewAxis(codes.ndim()).broadcastTo(values.shape()) : codes;
    Value result = spread.withValues(std::move(values));
    result.kind = table.kind;
    result.tensorType = TensorType::Plain;
    result.meaning.restart(table.dtype() == DType::UInt8 ? std::optional(255.0) : std::nullopt);
    return result;
}

/// Positions along the picker's axes, were they one.
Array flatPositions(const AxisPicker& picker, Index length) {
    if (picker.isMask()) {
        const std::vector<Index> positions = truePositions(picker.value.array);
        return Array::ofIntegers(positions, {std::ssize(positions)});
    }
    return mapEach<Index>(picker.value.array, [length](Index at) { return at < 0 ? at + length : at; });
}

/// The picked values with the pickers' shape first, and then the `rest` of the view's axes.
Array gathered(const Selection& selection, std::vector<int>& rest) {
    const Array& view = selection.view.array;
    if (const AxisPicker& mask = selection.pickers.front();
        selection.pickers.size() == 1 && mask.isMask() && mask.axis == 0) {
        rest.erase(rest.begin(), rest.begin() + mask.axisCount());
        return rowsWhere(view, cast(mask.value.array, DType::Bool));
    }
    std::vector<int> order;
    Array positions = Array::filled(0, {}, DType::Int64);
    Index choices = 1;
    for (const AxisPicker& picker : selection.pickers) {
        const Index length = picker.isMask() ? picker.value.array.size() : view.dim(picker.axis);
        const Array own = flatPositions(picker, length);
        if (!broadcastShapes(positions.shape(), own.shape()))
            throw PythonError("IndexError", "index arrays of the shapes {} and {} do not broadcast together",
                              toText(positions.shape()), toText(own.shape()));
        positions =
            combine(Binary::Add, combine(Binary::Multiply, positions, static_cast<double>(length)), own, DType::Int64);
        choices *= length;
        for (int i = 0; i < picker.axisCount(); ++i)
            order.push_back(picker.axis + i);
    }
    std::erase_if(rest, [&](int axis) { return std::ranges::contains(order, axis); });
    Shape folded = {choices};
    Shape shape = positions.shape();
    for (const int axis : rest) {
        order.push_back(axis);
        folded.push_back(view.dim(axis));
        shape.push_back(view.dim(axis));
    }
    checkAllocation(view.dtype(), shape);
    return take(view.permuted(order).reshaped(folded), 0, integersIn(positions)).reshaped(shape);
}

Value pickedAnywhere(const Selection& selection) {
    const Value& view = selection.view;
    std::vector<int> rest = axesInOrder(view.ndim());
    Value result = view;
    result.array = gathered(selection, rest);
    const int pickedAxes = result.ndim() - static_cast<int>(rest.size());
    std::string letters(pickedAxes, 'N');
    for (const int axis : rest)
        letters += view.meaning.axes[axis];
    result.assumeAxes(letters);
    if (result.meaning.channelAxis())
        result.meaning.channels = view.meaning.channels;
    if (!result.meaning.axis('H') || !result.meaning.axis('W'))
        result.meaning.toSource.reset();

    std::vector<int> order = axesInOrder(result.ndim());
    std::rotate(order.begin(), order.begin() + pickedAxes, order.begin() + pickedAxes + selection.pickedAt);
    result = result.copied().permuted(order);
    return view.kind == Kind::Tensor ? result.copied() : result;
}

Value pickedAlongOneAxis(const Selection& selection) {
    const auto& [view, pickers, pickedAt] = selection;
    const int axis = pickers.front().axis;
    Value result = taken(view, axis, integersIn(flatPositions(pickers.front(), view.array.dim(axis))));
    if (view.kind == Kind::NdArray) {
        // NumPy lays the picked axis outermost in memory.
        std::vector<int> order = view.pythonLayout.memoryOrder();
        std::ranges::stable_partition(order, [&](int other) { return other == axis; });
        result.pythonLayout = denseInOrder(result.shape(), order);
    }
    std::vector<int> order = axesInOrder(view.ndim());
    std::rotate(order.begin() + pickedAt, order.begin() + axis, order.begin() + axis + 1);
    return result.permuted(order);
}

} // namespace

std::vector<Index> integersIn(const Array& array) {
    const Array integers = cast(array, DType::Int64).contiguous();
    return {integers.data<Index>(), integers.data<Index>() + integers.size()};
}

std::vector<Index> truePositions(const Array& mask) {
    checkAllocation(DType::Int64, mask.shape());
    const Array flags = cast(mask, DType::Bool).contiguous();
    const auto* flag = flags.data<std::uint8_t>();
    std::vector<Index> positions;
    for (Index i = 0, count = flags.size(); i < count; ++i)
        if (flag[i] != 0)
            positions.push_back(i);
    return positions;
}

Value taken(const Value& value, int axis, const std::vector<Index>& positions) {
    Value result = value.withValues(take(value.array, axis, positions));
    Meaning& meaning = result.meaning;
    meaning.beforeReshape.reset();
    if (axis == meaning.channelAxis()) {
        meaning.channels.clear();
        for (const Index position : positions)
            meaning.channels.push_back(value.meaning.channels[position]);
    } else if (meaning.axes[axis] != 'N' && !positions.empty()) {
        // Positions that rise or fall throughout sample the axis, as a nearest-neighbour resize does.
        const Index direction = positions.back() < positions.front() ? -1 : 1;
        const Index span = positions.back() - positions.front();
        const auto steps = static_cast<double>(positions.size() - 1);
        const bool repeats = std::ranges::adjacent_find(positions) != positions.end();
        const double step = repeats || span == 0 ? static_cast<double>(span + direction) / (steps + 1)
                                                 : static_cast<double>(span) / steps;
        const double firstCentre = static_cast<double>(positions.front()) + 0.5;
        meaning.remap(axis, firstCentre - (repeats ? static_cast<double>(direction) : step) / 2, step);
        if (!std::ranges::is_sorted(positions) && !std::ranges::is_sorted(positions, std::greater{}))
            meaning.toSource.reset();
    }
    return result;
}

Value picked(const Selection& selection) {
    const Value& view = selection.view;
    const AxisPicker& picker = selection.pickers.front();
    if (selection.pickers.size() > 1)
        return pickedAnywhere(selection);
    if (picker.value.ndim() == 1)
        return pickedAlongOneAxis(selection);
    if (!picker.isMask() && picker.axis == 0 && view.ndim() <= 2 && view.array.size() > 0 &&
        (isPicture(picker.value) || !isPicture(view)))
        return lookUp(view, picker.value);
    return pickedAnywhere(selection);
}

Object arrayItem(const Value& array, const Object& index) {
    const Selection selection = select(array, index);
    if (!selection.pickers.empty())
        return picked(selection);
    const bool isNumpyScalar = array.kind == Kind::NdArray && selection.view.ndim() == 0;
    return isNumpyScalar ? selection.view.withValues(selection.view.array) : selection.view;
}

} // namespace rangelens
