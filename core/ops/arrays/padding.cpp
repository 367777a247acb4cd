#include "core/ops/arrays/padding.h"

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/rearrange.h"

#include <algorithm>

namespace rangelens {
namespace {

Index positionInside(Index position, Index length, PadMode mode) {
    if (mode == PadMode::Edge || length == 1)
        return std::clamp<Index>(position, 0, length - 1);
    const Index period = mode == PadMode::Wrap ? length : mode == PadMode::Reflect ? 2 * length - 2 : 2 * length;
    const Index phase = (position % period + period) % period;
    return phase < length ? phase : period - phase - (mode == PadMode::Symmetric ? 1 : 0);
}

Array paddedValues(const Array& array, int axis, Index before, Index after, PadMode mode, double fill) {
    const Index length = array.dim(axis);
    Shape shape = array.shape();
    shape[axis] += before + after;
    checkAllocation(array.dtype(), shape);
    if (before + after == 0)
        return array;
    if (mode == PadMode::Constant) {
        const auto border = [&](Index width) {
            shape[axis] = width;
            return Array::filled(fill, shape, array.dtype());
        };
        return concatenate({border(before), array, border(after)}, axis);
    }
    if (length == 0)
        throw PythonError("ValueError", "an empty axis can only be padded with a constant");
    checkAllocation(DType::Int64, {shape[axis]});
    std::vector<Index> positions;
    for (Index position = -before; position < length + after; ++position)
        positions.push_back(positionInside(position, length, mode));
    return take(array, axis, positions);
}

} // namespace

Value padded(const Value& value, int axis, Index before, Index after, PadMode mode, double fill) {
    const Index length = value.array.dim(axis);
    const Index start = -std::clamp<Index>(before, -length, 0);
    const Value kept = value.sliced(axis, {start, length - start + std::clamp<Index>(after, start - length, 0)});
    before = std::clamp<Index>(before, 0, 2 * maxArrayValues);
    after = std::clamp<Index>(after, 0, 2 * maxArrayValues);

    Value result = kept.withValues(paddedValues(kept.array, axis, before, after, mode, fill));
    result.byteSwapped = value.byteSwapped;
    result.meaning.remap(axis, static_cast<double>(-before), 1);
    if (axis == value.meaning.channelAxis() && before + after > 0)
        result.assumeAxes(result.meaning.axes);
    return result;
}

} // namespace rangelens
