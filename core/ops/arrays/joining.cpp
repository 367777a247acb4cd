#include "core/array/limits.h"
#include "core/array/rearrange.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/selection.h"

#include <algorithm>

namespace rangelens {
namespace {

std::vector<Value> partsToJoin(const Call& call) {
    if (libraryOf(call) == Kind::Tensor && call.first().items() == nullptr)
        throw PythonError("TypeError", "{} needs a list of tensors, not {}", call.name(), call.first().typeName());
    std::vector<Value> parts;
    for (const Object& item : call.first().toItems())
        parts.push_back(arrayArgument(call, item));
    if (parts.empty())
        throw PythonError(call.name() == "stack" ? valueErrorOf(libraryOf(call)) : "ValueError",
                          "{} needs at least one array", call.name());
    return parts;
}

void checkJoinable(const Value& first, const Value& part, int axis) {
    Shape expected = first.shape();
    if (part.ndim() == first.ndim())
        expected[axis] = part.array.dim(axis);
    if (part.kind == Kind::Tensor && part.shape() != expected &&
        (part.shape() == Shape{0} || first.shape() == Shape{0}))
        throw Unsupported("joining an empty tensor of another shape is not supported");
    if (part.shape() != expected)
        throw PythonError(valueErrorOf(first.kind), "the shapes {} and {} cannot be joined along axis {}",
                          toText(first.shape()), toText(part.shape()), axis);
}

/// The parts' own channels. Copies of one grey channel count as red, green and blue.
void joinChannels(Value& whole, const std::vector<Value>& parts, int axis) {
    std::vector<Channel> channels;
    for (const Value& part : parts) {
        Value own = part;
        if (part.meaning.channelAxis() != axis)
            own.assumeAxes(whole.meaning.axes);
        if (own.meaning.channelAxis() == axis)
            channels.append_range(own.meaning.channels);
    }
    whole.assumeAxes(whole.meaning.axes);
    if (channels.size() != whole.meaning.channels.size())
        return;
    const auto isRepeated = [&](const Channel& channel) {
        return std::ranges::count(channels, channel.name, &Channel::name) > 1;
    };
    if (std::ranges::any_of(channels, isRepeated))
        for (std::size_t i = 0; i < channels.size(); ++i)
            channels[i].name = whole.meaning.channels[i].name;
    whole.meaning.channels = std::move(channels);
}

/// NumPy keeps the parts' order in memory. torch does so only for a batch whose channels come last.
Layout joinedLayout(Kind kind, const Shape& shape, const std::vector<Layout>& parts) {
    if (kind == Kind::NdArray)
        return denseInOrder(shape, walkingOrder(kind, parts));
    const std::vector<int> channelsLast = {0, 2, 3, 1};
    const auto hasChannelsLast = [&](const Layout& part) {
        return part.ndim() == 4 && !part.isContiguous() && part.permuted(channelsLast).isContiguous() &&
               part.strides[0] >= part.strides[2] * part.shape[2];
    };
    return std::ranges::all_of(parts, hasChannelsLast) ? denseInOrder(shape, channelsLast) : Layout::dense(shape);
}

Value joined(const std::vector<Value>& parts, Index givenAxis) {
    const Value& first = parts.front();
    if (first.ndim() == 0)
        throw PythonError(valueErrorOf(first.kind), "arrays without axes cannot be joined; use stack");
    const int axis = axisNumber(first.kind, givenAxis, first.ndim());
    DType dtype = first.dtype();
    for (const Value& part : parts) {
        checkJoinable(first, part, axis);
        dtype = (first.kind == Kind::Tensor ? torchPromoted : numpyPromoted)(dtype, part.dtype());
    }
    std::vector<Array> arrays;
    std::vector<Layout> layouts;
    for (const Value& part : parts) {
        arrays.push_back(cast(part.array, dtype));
        layouts.push_back(part.pythonLayout);
    }
    const auto picture = std::ranges::find_if(parts, isPicture);
    Value whole = (picture == parts.end() ? first : *picture).withValues(concatenate(arrays, axis));
    whole.pythonLayout = joinedLayout(whole.kind, whole.shape(), layouts);
    for (auto part = parts.begin(); picture != parts.end() && part != picture; ++part)
        whole.meaning.remap(axis, static_cast<double>(-part->array.dim(axis)), 1);
    if (axis == whole.meaning.channelAxis())
        joinChannels(whole, parts, axis);
    return whole;
}

Object stackArrays(Call& call) {
    std::vector<Value> parts = partsToJoin(call);
    const Shape shape = parts.front().shape();
    const int axis = axisNumber(libraryOf(call), call["axis"].toInteger(), parts.front().ndim() + 1);
    for (Value& part : parts) {
        if (part.shape() != shape)
            throw PythonError(valueErrorOf(part.kind), "stack needs arrays of one shape, not {} and {}", toText(shape),
                              toText(part.shape()));
        part = part.withNewAxis(axis);
    }
    return joined(parts, axis);
}

Object stackAlongFixedAxis(Call& call) {
    std::vector<Value> parts = partsToJoin(call);
    const int axis = call.name() == "vstack" ? 0 : call.name() == "hstack" ? 1 : 2;
    for (Value& part : parts) {
        while (part.ndim() < (axis == 1 ? 1 : 2))
            part = part.withNewAxis(0);
        if (part.ndim() == 2 && axis == 2)
            part = part.withNewAxis(2);
    }
    return joined(parts, std::min(axis, parts.front().ndim() - 1));
}

/// `count` positions along the axis, where `sourceOf` says which old one each is.
template <class Function>
Value resampledAlong(const Value& value, int axis, Index count, Function sourceOf) {
    Shape shape = value.shape();
    shape[axis] = count;
    if (value.array.dim(axis) == 1)
        return value.broadcastTo(shape).copied();
    checkAllocation(value.dtype(), shape);
    checkAllocation(DType::Int64, {count});
    std::vector<Index> positions(count);
    for (Index i = 0; i < count; ++i)
        positions[i] = sourceOf(i);
    return taken(value, axis, positions).copied();
}

Object tileArray(Call& call) {
    Value value = subjectOf(call).copied();
    Shape counts = newShape(value.kind, call["reps"]);
    if (call.name() == "repeat" && std::ssize(counts) < value.ndim())
        throw PythonError("RuntimeError", "repeat needs a count for each of the {} axes", value.ndim());
    while (value.ndim() < std::ssize(counts))
        value = value.withNewAxis(0);
    counts.insert(counts.begin(), value.ndim() - counts.size(), 1);
    for (int axis = 0; axis < value.ndim(); ++axis)
        if (const Index length = value.array.dim(axis); counts[axis] != 1)
            value =
                resampledAlong(value, axis, elementCount({length, counts[axis]}), [=](Index i) { return i % length; });
    return value;
}

Object repeatEach(Call& call) {
    Value value = subjectOf(call);
    const Shape counts = newShape(value.kind, call["repeats"]);
    if (counts.size() != 1)
        throw Unsupported("`{}` with a count for each position is not supported", call.name());
    if (call["axis"].isNone())
        value = value.reshaped({value.array.size()});
    const int axis = call["axis"].isNone() ? 0 : axisNumber(value.kind, call["axis"].toInteger(), value.ndim());
    return resampledAlong(value, axis, elementCount({value.array.dim(axis), counts[0]}),
                          [&](Index i) { return i / counts[0]; });
}

} // namespace

void addJoining(Library& library) {
    library.addForArrays({
        .title = "stack",
        .spellings = spelt({.numpy = "stack", .torch = "stack"}),
        .parameters = {{"arrays", {}, "tensors"}, {"axis", 0, "dim"}},
        .summary = "Joins arrays of one shape along a new axis.",
        .effect = {Motion::Rearranges},
        .run = stackArrays,
    });
    library.addForArrays({
        .title = "concatenate",
        .spellings = spelt({.numpy = "concatenate concat", .torch = "cat concat concatenate"}),
        .parameters = {{"arrays", {}, "tensors"}, {"axis", 0, "dim"}},
        .summary = "Joins arrays along an axis that they already have.",
        .effect = {Motion::Rearranges},
        .run =
            [](Call& call) {
                if (call["axis"].isNone())
                    throw Unsupported("`{}` with `axis=None` is not supported", call.name());
                return joined(partsToJoin(call), call["axis"].toInteger());
            },
    });
    library.addForArrays({
        .title = "dstack",
        .spellings = spelt({.numpy = "dstack hstack vstack", .torch = "dstack hstack vstack"}),
        .parameters = {{"arrays", {}, "tensors"}},
        .summary = "Joins arrays along the third axis (dstack), the second (hstack) or the first (vstack).",
        .effect = {Motion::Rearranges},
        .run = stackAlongFixedAxis,
    });
    library.addForArrays({
        .title = "tile",
        .spellings = spelt({.numpy = "tile", .torch = "tile", .tensor = "tile repeat"}),
        .parameters = {{"array"}, {"*reps", {}, "dims"}},
        .summary = "Repeats the whole array along each axis, as to make three channels of one.",
        .effect = {Motion::Rearranges},
        .run = tileArray,
    });
    library.addForArrays({
        .title = "repeat",
        .spellings = spelt(
            {.numpy = "repeat", .ndarray = "repeat", .torch = "repeat_interleave", .tensor = "repeat_interleave"}),
        .parameters = {{"array"}, {"repeats"}, {"axis", None{}, "dim"}},
        .summary = "Repeats each position along an axis.",
        .effect = {Motion::Rearranges},
        .run = repeatEach,
    });
}

} // namespace rangelens
