#include "core/ops/arrays/arguments.h"

#include <algorithm>

namespace rangelens {
namespace {

/// The shape that was asked for, with its -1 worked out.
Shape resolvedShape(const Value& value, const Object& lengths) {
    const Shape given = integersOf(lengths);
    Shape shape = given;
    const auto open = std::ranges::find_if(shape, [](Index length) { return length < 0; });
    if (open != shape.end() && (*open == -1 || value.kind == Kind::NdArray)) {
        *open = 1;
        *open = elementCount(shape) > 0 ? value.array.size() / elementCount(shape) : -1;
    }
    if (std::ranges::any_of(shape, [](Index length) { return length < 0; }) ||
        elementCount(shape) != value.array.size())
        throw PythonError(valueErrorOf(value.kind), "the {} values of shape {} do not fit the shape {}",
                          value.array.size(), toText(value.shape()), toText(given));
    return shape;
}

Object reshapeArray(Call& call) {
    const Value value = subjectOf(call);
    const std::size_t given = call["shape"].items()->size();
    if (given == 0)
        throw PythonError("TypeError", "{}() needs a shape", call.name());
    if ((given > 1 && call.spelling().form == Form::Function) || call["shape"].items()->front().is<Symbol>())
        throw Unsupported("`{}` is supported only with a shape", call.name());
    const Shape shape = resolvedShape(value, call["shape"]);
    if (call.name() == "view" && !value.pythonLayout.reshaped(shape))
        throw PythonError("RuntimeError",
                          "view cannot give the shape {}, since the values are not in order in "
                          "memory, as after permute; use reshape",
                          toText(shape));
    return value.reshaped(shape);
}

Object flattenArray(Call& call) {
    const Value value = subjectOf(call);
    if (value.kind == Kind::NdArray || value.ndim() == 0 || call.name() == "ravel") {
        call.requireDefaults({"start_dim", "end_dim"});
        const bool copies =
            (value.kind == Kind::NdArray && call.name() == "flatten") || !value.pythonLayout.isContiguous();
        return (copies ? value.copied() : value).reshaped({value.array.size()});
    }
    const int first = axisNumber(value.kind, call["start_dim"].toInteger(), value.ndim());
    const int last = axisNumber(value.kind, call["end_dim"].toInteger(), value.ndim());
    if (first > last)
        throw PythonError("RuntimeError", "flatten's start_dim cannot come after its end_dim");
    Shape shape = value.shape();
    shape[first] = elementCount({shape.begin() + first, shape.begin() + last + 1});
    shape.erase(shape.begin() + first + 1, shape.begin() + last + 1);
    return value.reshaped(shape);
}

Object squeezeArray(Call& call) {
    Value value = subjectOf(call);
    const bool squeezesAll = call["axis"].isNone();
    std::vector<int> axes =
        squeezesAll ? axesInOrder(value.ndim()) : axisNumbers(value.kind, call["axis"], value.ndim());
    std::ranges::sort(axes, std::greater{});
    for (const int axis : axes) {
        if (value.array.dim(axis) == 1)
            value = value.selected(axis, 0);
        else if (!squeezesAll && value.kind == Kind::NdArray)
            throw PythonError("ValueError", "axis {} has {} positions, so it cannot be squeezed out", axis,
                              value.array.dim(axis));
    }
    return value;
}

Object unsqueezeArray(Call& call) {
    Value value = subjectOf(call);
    const Object given = value.kind == Kind::Tensor ? call["axis"].toInteger() : call["axis"];
    std::vector<int> axes = axisNumbers(value.kind, given, value.ndim() + static_cast<int>(integersOf(given).size()));
    std::ranges::sort(axes);
    for (const int axis : axes)
        value = value.withNewAxis(axis);
    return value;
}

Object expandArray(Call& call) {
    const Value value = subjectOf(call);
    Shape shape =
        call.name() == "expand_as"
            ? arrayArgument(call, call["shape"].items()->empty() ? Object() : call["shape"].items()->front()).shape()
            : integersOf(call["shape"]);
    const Index added = std::ssize(shape) - value.ndim();
    for (int axis = 0; added >= 0 && axis < value.ndim(); ++axis)
        if (shape[added + axis] == -1 && value.kind == Kind::Tensor)
            shape[added + axis] = value.array.dim(axis);
    if (broadcastShapes(value.shape(), newShape(value.kind, Object::tupleOf(shape))) != shape)
        throw PythonError(valueErrorOf(value.kind), "the shape {} cannot be expanded to {}", toText(value.shape()),
                          toText(shape));
    return value.broadcastTo(shape);
}

} // namespace

void addReshaping(Library& library) {
    library.addForArrays({
        .title = "reshape",
        .spellings = spelt({.numpy = "reshape", .ndarray = "reshape", .torch = "reshape", .tensor = "reshape view"}),
        .parameters = {{"array"}, {"*shape", {}, "size"}},
        .summary = "Pours the values, in order, into a new shape. It cannot move an axis; permute does that.",
        .effect = {.motion = Motion::Rearranges, .move = Move::Reshape},
        .run = reshapeArray,
    });
    library.addForArrays({
        .title = "flatten",
        .spellings =
            spelt({.numpy = "ravel", .ndarray = "flatten ravel", .torch = "flatten ravel", .tensor = "flatten ravel"}),
        .parameters = {{"array"}, {"start_dim", 0}, {"end_dim", -1}},
        .summary = "Joins axes into one long row.",
        .effect = {Motion::Rearranges},
        .run = flattenArray,
    });
    library.addForArrays({
        .title = "squeeze",
        .spellings = speltAlike("squeeze"),
        .parameters = {{"array"}, {"axis", None{}, "dim"}},
        .summary = "Removes axes of length 1.",
        .effect = {Motion::Pointwise},
        .run = squeezeArray,
    });
    library.addForArrays({
        .title = "unsqueeze",
        .spellings = spelt({.numpy = "expand_dims", .torch = "unsqueeze", .tensor = "unsqueeze"}),
        .parameters = {{"array"}, {"axis", {}, "dim"}},
        .summary = "Inserts an axis of length 1.",
        .effect = {Motion::Pointwise},
        .run = unsqueezeArray,
    });
    library.addForArrays({
        .title = "expand",
        .spellings =
            spelt({.numpy = "broadcast_to", .torch = "broadcast_to", .tensor = "expand expand_as broadcast_to"}),
        .parameters = {{"array"}, {"*shape", {}, "size"}},
        .summary = "Repeats axes of length 1 without copying.",
        .effect = {Motion::Rearranges},
        .run = expandArray,
    });
}

} // namespace rangelens
