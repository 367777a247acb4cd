#include "core/array/value.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

std::optional<double> whiteOf(DType dtype) {
    const bool fillsItsRange = dtype == DType::Bool || dtype == DType::UInt8 || dtype == DType::UInt16;
    return fillsItsRange ? std::optional(highestOf(dtype)) : std::nullopt;
}

Value newValue(Kind kind, Array values, const std::string& axes) {
    static const auto noInfo = std::make_shared<const ImageInfo>();
    Value value{.kind = kind, .array = std::move(values), .info = noInfo};
    value.meaning.white = whiteOf(value.dtype());
    value.assumeAxes(axes);
    return value.copied();
}

Value viewedValue(const Value& value, const std::function<Layout(const Layout&)>& view) {
    Value result = value;
    result.array = value.array.viewed(view);
    result.pythonLayout = view(value.pythonLayout);
    result.meaning.beforeReshape.reset();
    return result;
}

/// Whether the axis is too long to keep a `Channel` for each position.
bool isTooLongForChannels(Index length) {
    constexpr Index mostChannels = 4096;
    return length > mostChannels;
}

/// The value with the shape `target`, if that differs only in axes of length 1.
std::optional<Value> withSameLongAxes(Value value, const Shape& target) {
    Shape before = value.shape();
    Shape after = target;
    std::erase(before, 1);
    std::erase(after, 1);
    if (before != after)
        return std::nullopt;
    for (int axis = 0; axis < std::ssize(target); ++axis) {
        while (target[axis] != 1 && value.shape()[axis] == 1)
            value = value.selected(axis, 0);
        if (target[axis] == 1 && (axis == value.ndim() || value.shape()[axis] != 1))
            value = value.withNewAxis(axis);
    }
    while (value.ndim() > std::ssize(target))
        value = value.selected(value.ndim() - 1, 0);
    return value;
}

/// Empty unless each channel's values stay together.
std::optional<int> channelAxisAfterReshape(const Value& value, const Shape& target) {
    const std::optional<int> before = value.meaning.channelAxis();
    const auto ahead = [](const Shape& shape, int axis) { return elementCount({shape.begin(), shape.begin() + axis}); };
    for (int axis = 0; before && axis < std::ssize(target); ++axis)
        if (target[axis] == value.array.dim(*before) && ahead(target, axis) == ahead(value.shape(), *before))
            return axis;
    return std::nullopt;
}

std::string axesAfterReshape(const Shape& target, std::optional<int> channelAxis, bool channelsFirst) {
    if (!channelAxis)
        return guessAxes(target, channelsFirst);
    std::string axes = std::string(target.size(), 'N') + "HW";
    return axes.substr(axes.size() - (target.size() - 1)).insert(*channelAxis, 1, 'C');
}

} // namespace

std::string_view nameOf(Kind kind) {
    return kind == Kind::Pil ? "pil" : kind == Kind::NdArray ? "ndarray" : "tensor";
}

Value Value::pil(Array pixels, Mode mode, ImageInfo info) {
    Value value = newValue(Kind::Pil, std::move(pixels), bandCount(mode) == 1 ? "HW" : "HWC");
    value.mode = mode;
    value.info = std::make_shared<const ImageInfo>(std::move(info));
    value.meaning.channels.clear();
    for (std::string& band : bandsOf(mode))
        value.meaning.channels.push_back({std::move(band)});
    return value;
}

Value Value::ndarray(Array values) {
    const std::string axes = guessAxes(values.shape(), false);
    return newValue(Kind::NdArray, std::move(values), axes);
}

Value Value::tensor(Array values) {
    const std::string axes = guessAxes(values.shape(), true);
    return newValue(Kind::Tensor, std::move(values), axes);
}

Value Value::withValues(Array values) const {
    Value result = *this;
    result.array = std::move(values);
    result.pythonLayout = Layout::denseLike({result.shape(), pythonLayout.strides});
    result.block = std::make_shared<const MemoryBlock>();
    result.byteSwapped = false;
    return result;
}

Value Value::copied() const {
    Value result = *this;
    result.pythonLayout = Layout::dense(shape());
    result.block = std::make_shared<const MemoryBlock>();
    return result;
}

void Value::assumeAxes(std::string letters) {
    meaning.axes = std::move(letters);
    std::optional<int> channelAxis = meaning.channelAxis();
    if (channelAxis && isTooLongForChannels(array.dim(*channelAxis))) {
        meaning.axes[*channelAxis] = 'N';
        channelAxis.reset();
    }
    // The channels' scale survives only if they all have the same one.
    Channel common = meaning.channels.empty() ? Channel{} : meaning.channels.front();
    for (const Channel& channel : meaning.channels)
        if (channel.gain != common.gain || channel.offset != common.offset)
            common.gain = std::nan("");
    meaning.channels = defaultChannels(channelAxis ? array.dim(*channelAxis) : 1);
    meaning.rescale(common.gain, common.offset);
}

Value Value::sliced(int axis, Range range) const {
    Value result = viewedValue(*this, [&](const Layout& layout) { return layout.sliced(axis, range); });
    const auto step = static_cast<double>(range.step);
    result.meaning.remap(axis, static_cast<double>(range.start) + 0.5 - step / 2, step);
    if (axis == meaning.channelAxis()) {
        result.meaning.channels.clear();
        for (Index i = 0; i < range.count; ++i)
            result.meaning.channels.push_back(meaning.channels[range.start + i * range.step]);
    }
    return result;
}

Value Value::flipped(int axis) const {
    return sliced(axis, {array.dim(axis) - 1, array.dim(axis), -1});
}

Value Value::selected(int axis, Index position) const {
    Value result =
        viewedValue(sliced(axis, {position, 1}), [&](const Layout& layout) { return layout.selected(axis, 0); });
    result.meaning.axes.erase(axis, 1);
    return result;
}

Value Value::permuted(const std::vector<int>& order) const {
    Value result = viewedValue(*this, [&](const Layout& layout) { return layout.permuted(order); });
    for (std::size_t i = 0; i < order.size(); ++i)
        result.meaning.axes[i] = meaning.axes[order[i]];
    return result;
}

Value Value::withNewAxis(int axis) const {
    Value result = *this;
    result.array = array.withNewAxis(axis);
    result.pythonLayout = pythonLayout.withNewAxis(axis);
    result.meaning.axes.insert(axis, 1, meaning.channelAxis() ? 'N' : 'C');
    return result;
}

Value Value::broadcastTo(const Shape& target) const {
    Value result = *this;
    while (result.ndim() < std::ssize(target))
        result = result.withNewAxis(0);
    const std::optional<int> channelAxis = result.meaning.channelAxis();
    const bool spreadsChannel = channelAxis && result.array.dim(*channelAxis) != target[*channelAxis];
    result.array = result.array.broadcastTo(target);
    result.pythonLayout = result.pythonLayout.broadcastTo(target);
    if (spreadsChannel)
        result.assumeAxes(result.meaning.axes);
    return result;
}

Value Value::reshaped(const Shape& target) const {
    if (std::optional<Value> same = withSameLongAxes(*this, target))
        return *std::move(same);
    const std::optional<Layout> view = pythonLayout.reshaped(target);
    Value result = *this;
    result.array = array.reshaped(target);
    if (view)
        result.pythonLayout = *view;
    else
        result = result.copied();
    const Meaning::Unfolded original =
        meaning.beforeReshape.value_or(Meaning::Unfolded{shape(), meaning.axes, meaning.toSource});
    const bool restores = original.shape == target;
    const std::optional<int> channelAxis = channelAxisAfterReshape(*this, target);
    result.assumeAxes(restores ? original.axes : axesAfterReshape(target, channelAxis, kind == Kind::Tensor));
    if (channelAxis && channelAxis == result.meaning.channelAxis())
        result.meaning.channels = meaning.channels;
    result.meaning.toSource = restores ? original.toSource : std::nullopt;
    result.meaning.beforeReshape = restores ? std::nullopt : std::optional(original);
    return result;
}

} // namespace rangelens
