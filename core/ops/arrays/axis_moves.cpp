#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/dtypes.h"

#include <algorithm>

namespace rangelens {
namespace {

Value withAxesReversed(const Value& value) {
    std::vector<int> order = axesInOrder(value.ndim());
    std::ranges::reverse(order);
    return value.permuted(order);
}

Value withAxesSwapped(const Value& value, Index first, Index second) {
    std::vector<int> order = axesInOrder(value.ndim());
    const int left = axisNumber(value.kind, first, value.ndim());
    const int right = axisNumber(value.kind, second, value.ndim());
    std::swap(order[left], order[right]);
    return value.permuted(order);
}

Value withAxesMoved(const Value& value, const std::vector<int>& from, const std::vector<int>& to) {
    if (from.size() != to.size())
        throw PythonError(valueErrorOf(value.kind), "{} axes cannot move to {} places", from.size(), to.size());
    std::vector<int> others = axesInOrder(value.ndim());
    std::erase_if(others, [&](int axis) { return std::ranges::contains(from, axis); });
    std::vector<int> order(value.ndim(), -1);
    for (std::size_t i = 0; i < from.size(); ++i)
        order[to[i]] = from[i];
    for (const int axis : others)
        *std::ranges::find(order, -1) = axis;
    return value.permuted(order);
}

Object permuteAxes(Call& call) {
    const Value value = subjectOf(call);
    const std::vector<Object>& given = *call["axes"].items();
    if (value.kind == Kind::NdArray && (given.empty() || given.front().isNone()))
        return withAxesReversed(value);
    if (const Shape axes = integersOf(call["axes"]); std::ssize(axes) != value.ndim())
        throw PythonError(valueErrorOf(value.kind), "the order {} does not fit the {} axes of the shape {}",
                          toText(axes), value.ndim(), toText(value.shape()));
    return value.permuted(axisNumbers(value.kind, call["axes"], value.ndim()));
}

Object swapAxes(Call& call) {
    if (!call["more"].items()->empty() || !call.wasGiven("axis2"))
        throw PythonError("TypeError", "{} swaps exactly two axes; to reorder all of a tensor's, use permute",
                          call.name());
    return withAxesSwapped(subjectOf(call), call["axis1"].toInteger(), call["axis2"].toInteger());
}

Object moveAxes(Call& call) {
    const Value value = subjectOf(call);
    return withAxesMoved(value, axisNumbers(value.kind, call["source"], value.ndim()),
                         axisNumbers(value.kind, call["destination"], value.ndim()));
}

Object rollAxis(Call& call) {
    const Value value = subjectOf(call);
    const int axis = axisNumber(value.kind, call["axis"].toInteger(), value.ndim());
    const Index given = call["start"].toInteger();
    const int start = given == value.ndim() ? value.ndim() : axisNumber(value.kind, given, value.ndim());
    return withAxesMoved(value, {axis}, {axis < start ? start - 1 : start});
}

/// torch has no negative strides, so it copies where NumPy gives a view.
Value withAxesFlipped(Value value, const std::vector<int>& axes) {
    if (value.kind == Kind::Tensor && isWideUnsigned(value.dtype()) &&
        std::ranges::any_of(axes, [&](int axis) { return value.pythonLayout.strides[axis] == 1; }))
        throw PythonError("NotImplementedError", "torch cannot flip {} along this axis", nameOf(value.dtype()));
    for (const int axis : axes)
        value = value.flipped(axis);
    return value.kind == Kind::Tensor ? value.withValues(value.array) : value;
}

Object flipAxes(Call& call) {
    const Value value = subjectOf(call);
    const std::vector<Object>& given = *call["axis"].items();
    if (given.empty() || given.front().isNone()) {
        if (value.kind == Kind::Tensor)
            throw PythonError("TypeError", "flip() needs the argument `dims`");
        return withAxesFlipped(value, axesInOrder(value.ndim()));
    }
    if (value.kind == Kind::Tensor && call.spelling().form == Form::Function && given.front().isNumber())
        throw PythonError("TypeError", "torch.flip needs a list of axes, such as [{}]", given.front().repr());
    return withAxesFlipped(value, axisNumbers(value.kind, call["axis"], value.ndim()));
}

Object flipFixedAxis(Call& call) {
    const Value value = subjectOf(call);
    const int axis = call.name() == "fliplr" ? 1 : 0;
    if (value.ndim() <= axis)
        throw PythonError(valueErrorOf(value.kind), "{} needs at least {} axes", call.name(), axis + 1);
    return withAxesFlipped(value, {axis});
}

Object rotateQuarters(Call& call) {
    const Value value = subjectOf(call);
    const Shape plane = integersOf(call["axes"]);
    const auto isMissing = [&](Index axis) { return axis < -value.ndim() || axis >= value.ndim(); };
    if (plane.size() != 2 || std::ranges::any_of(plane, isMissing))
        throw PythonError(valueErrorOf(value.kind), "rot90 needs two of the {} axes", value.ndim());
    const std::vector<int> axes = axisNumbers(value.kind, call["axes"], value.ndim());
    switch (call["k"].toInteger() & 3) {
    case 0: return value.kind == Kind::Tensor ? value.copied() : value;
    case 1: return withAxesSwapped(withAxesFlipped(value, {axes[1]}), axes[0], axes[1]);
    case 2: return withAxesFlipped(value, axes);
    default: return withAxesSwapped(withAxesFlipped(value, {axes[0]}), axes[0], axes[1]);
    }
}

} // namespace

void addAxisMoves(Library& library) {
    library.addForArrays({
        .title = "permute",
        .spellings =
            spelt({.numpy = "transpose permute_dims", .ndarray = "transpose", .torch = "permute", .tensor = "permute"}),
        .parameters = {{"array"}, {"*axes", {}, "dims"}},
        .summary = "Puts the axes in a new order, as from HxWxC to CxHxW.",
        .effect = {.motion = Motion::Pointwise, .move = Move::MoveAxes},
        .run = permuteAxes,
    });
    library.addForArrays({
        .title = "T",
        .spellings = spelt({.ndarray = "T", .tensor = "T"}, Form::Property),
        .parameters = {{"array"}},
        .summary = "Reverses the order of all axes, so height and width swap too.",
        .effect = {Motion::Pointwise},
        .run = [](Call& call) { return withAxesReversed(subjectOf(call)); },
    });
    library.addForArrays({
        .title = "swapaxes",
        .spellings = spelt({.numpy = "swapaxes",
                            .ndarray = "swapaxes",
                            .torch = "transpose swapaxes",
                            .tensor = "transpose swapaxes"}),
        .parameters = {{"array"}, {"axis1", None{}, "dim0"}, {"axis2", None{}, "dim1"}, {"*more"}},
        .summary = "Swaps two axes.",
        .effect = {Motion::Pointwise},
        .run = swapAxes,
    });
    library.addForArrays({
        .title = "moveaxis",
        .spellings = spelt({.numpy = "moveaxis", .torch = "moveaxis movedim", .tensor = "moveaxis movedim"}),
        .parameters = {{"array"}, {"source"}, {"destination"}},
        .summary = "Moves an axis to another place, and keeps the others in order.",
        .effect = {.motion = Motion::Pointwise, .move = Move::MoveAxes},
        .run = moveAxes,
    });
    library.addForArrays({
        .title = "rollaxis",
        .spellings = spelt({.numpy = "rollaxis"}),
        .parameters = {{"array"}, {"axis"}, {"start", 0}},
        .summary = "Moves an axis to lie before the one at `start`.",
        .effect = {.motion = Motion::Pointwise, .move = Move::MoveAxes},
        .run = rollAxis,
    });
    library.addForArrays({
        .title = "flip",
        .spellings = spelt({.numpy = "flip", .torch = "flip", .tensor = "flip"}),
        .parameters = {{"array"}, {"*axis", {}, "dims"}},
        .summary = "Reverses the order of the values along axes.",
        .effect = {Motion::Rearranges},
        .run = flipAxes,
    });
    library.addForArrays({
        .title = "fliplr",
        .spellings = spelt({.numpy = "fliplr flipud", .torch = "fliplr flipud", .tensor = "fliplr flipud"}),
        .parameters = {{"array"}},
        .summary = "Reverses the second axis (fliplr) or the first (flipud), whatever it stands for.",
        .effect = {Motion::Rearranges},
        .run = flipFixedAxis,
    });
    library.addForArrays({
        .title = "rot90",
        .spellings = spelt({.numpy = "rot90", .torch = "rot90", .tensor = "rot90"}),
        .parameters = {{"array"}, {"k", 1}, {"axes", Object::tupleOf({0, 1}), "dims"}},
        .summary = "Turns the plane of two axes by quarter turns, anticlockwise.",
        .effect = {.motion = Motion::Rearranges, .move = Move::Turn},
        .run = rotateQuarters,
    });
}

} // namespace rangelens
