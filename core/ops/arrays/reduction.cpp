#include "core/ops/arrays/reduction.h"

#include "core/array/fused.h"
#include "core/ops/arrays/arguments.h"

#include <algorithm>

namespace rangelens {

Reduction Reduction::of(const Call& call) {
    if (call.find("out") != nullptr)
        call.requireDefaults({"out"});
    Reduction reduction{subjectOf(call), {}, call["keepdims"].toBool()};
    const Value& input = reduction.input;
    const Object& axes = call["axis"];
    const bool isAll =
        axes.isNone() || (input.kind == Kind::Tensor && axes.items() != nullptr && axes.items()->empty());
    reduction.folds.assign(input.ndim(), isAll);
    if (input.kind == Kind::NdArray && axes.items() != nullptr && !axes.sequence()->isTuple)
        throw PythonError("TypeError", "NumPy takes several axes as a tuple, not as a list");
    if (!isAll)
        for (const int axis : axisNumbers(input.kind, axes, input.ndim()))
            reduction.folds[axis] = true;
    return reduction;
}

std::vector<int> Reduction::rowOrder() const {
    std::vector<int> order = axesInOrder(input.ndim());
    std::erase_if(order, [&](int axis) { return folds[axis]; });
    for (const int axis : input.pythonLayout.memoryOrder())
        if (folds[axis])
            order.push_back(axis);
    return order;
}

Index Reduction::rowLength() const {
    Index length = 1;
    for (int axis = 0; axis < input.ndim(); ++axis)
        length *= folds[axis] ? input.array.dim(axis) : 1;
    return length;
}

Shape Reduction::keptShape() const {
    Shape shape = input.shape();
    for (int axis = 0; axis < input.ndim(); ++axis)
        shape[axis] = folds[axis] ? 1 : shape[axis];
    return shape;
}

bool Reduction::foldsAll() const {
    return !std::ranges::contains(folds, false);
}

std::optional<Array> Reduction::foldedInTurn(Binary operation, std::optional<double> start, DType dtype,
                                             Index longest) const {
    const Index length = rowLength();
    for (int axis = 0; axis < input.ndim() && length > 0 && length <= longest; ++axis) {
        if (!folds[axis] || input.array.dim(axis) != length)
            continue;
        std::vector<Combination> steps;
        for (Index i = start ? 0 : 1; i < length; ++i)
            steps.push_back({operation, input.array.sliced(axis, {i, 1}), true});
        return combineInTurn(start ? Array::filled(*start, {}, dtype) : input.array.sliced(axis, {0, 1}), steps, dtype);
    }
    return std::nullopt;
}

Value Reduction::result(Array values) const {
    Value reduced = input.withValues(std::move(values));
    Meaning& meaning = reduced.meaning;
    meaning.beforeReshape.reset();
    if (input.kind == Kind::Tensor)
        reduced = reduced.copied();
    if (meaning.channelAxis() && folds[*meaning.channelAxis()])
        reduced.assumeAxes(meaning.axes);
    for (int axis = input.ndim(); axis-- > 0;) {
        if (folds[axis] && meaning.axes[axis] != 'C')
            meaning.axes[axis] = 'N';
        if (folds[axis] && !keepsAxes)
            reduced = reduced.selected(axis, 0);
    }
    return reduced;
}

} // namespace rangelens
