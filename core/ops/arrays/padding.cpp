#include "core/ops/arrays/padding.h"

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/rearrange.h"

#include <algorithm>
#include <utility>

namespace rangelens {
namespace {

Index positionInside(Index position, Index length, PadMode mode) {
    if (mode == PadMode::Edge || length == 1)
        return std::clamp<Index>(position, 0, length - 1);
    const Index period = mode == PadMode::Wrap ? length : mode == PadMode::Reflect ? 2 * length - 2 : 2 * length;
    const Index phase = (position % period + period) % period;
    return phase < length ? phase : period - phase - (mode == PadMode::Symmetric ? 1 : 0);
}

Array borderOf(const Array& part, int axis, Range range, PadMode mode, double fill) {
    Shape shape = part.shape();
    shape[axis] = range.count;
    if (mode == PadMode::Constant)
        return Array::filled(fill, shape, part.dtype());
    checkAllocation(DType::Int64, {range.count});
    std::vector<Index> positions(range.count);
    for (Index i = 0; i < range.count; ++i)
        positions[i] = positionInside(range.start + i, part.dim(axis), mode);
    return take(part, axis, positions);
}

/// Writes the inside once, however many axes there are: each axis adds two borders to every part so far.
Array paddedValues(const Array& array, const Shape& shape, const std::vector<AxisPadding>& paddings, PadMode mode) {
    const Layout whole = Layout::denseLike({shape, array.stored().layout.strides});
    std::vector<Placement> parts = {{whole, array}};
    for (const auto& [axis, before, after, fillBefore, fillAfter] : paddings) {
        const Index length = array.dim(axis);
        for (const auto& [place, part] : std::exchange(parts, {})) {
            parts.push_back({place.sliced(axis, {before, length}), part});
            for (const auto& [range, fill] :
                 {std::pair(Range{-before, before}, fillBefore), {{length, after}, fillAfter}})
                if (range.count > 0)
                    parts.push_back({place.sliced(axis, {before + range.start, range.count}),
                                     borderOf(part, axis, range, mode, fill)});
        }
    }
    std::erase_if(parts, [](const Placement& part) { return part.values.size() == 0; });
    return viewOf(assemble(array.dtype(), elementCount(shape), std::nullopt, parts), whole);
}

/// Borders that repeat the inside leave a table as it is, so that later pointwise steps stay free.
Array paddedKeepingTable(const Array& array, const Shape& shape, const std::vector<AxisPadding>& paddings,
                         PadMode mode) {
    const auto choosesRow = [&](const AxisPadding& padding) { return array.table().layout.movesAlong(padding.axis); };
    if (!array.isTabled() || mode == PadMode::Constant || std::ranges::any_of(paddings, choosesRow))
        return paddedValues(array, shape, paddings, mode);
    Strided table = array.table();
    for (const AxisPadding& padding : paddings)
        table.layout = table.layout.sliced(padding.axis, {0, shape[padding.axis], 0});
    return Array(paddedValues(Array(array.stored()), shape, paddings, mode).stored(), std::move(table));
}

} // namespace

Value padded(const Value& value, std::vector<AxisPadding> paddings, PadMode mode) {
    // The parts multiply by three with each axis.
    constexpr std::size_t axesAtOnce = 3;
    if (paddings.size() > axesAtOnce)
        return padded(padded(value, {paddings.begin(), paddings.end() - axesAtOnce}, mode),
                      {paddings.end() - axesAtOnce, paddings.end()}, mode);
    Value kept = value;
    Shape shape = value.shape();
    for (auto& [axis, before, after, fillBefore, fillAfter] : paddings) {
        const Index length = value.array.dim(axis);
        const Index start = -std::clamp<Index>(before, -length, 0);
        kept = kept.sliced(axis, {start, length - start + std::clamp<Index>(after, start - length, 0)});
        before = std::clamp<Index>(before, 0, 2 * maxArrayValues);
        after = std::clamp<Index>(after, 0, 2 * maxArrayValues);
        shape[axis] = before + kept.array.dim(axis) + after;
        checkAllocation(value.dtype(), shape);
        if (kept.array.dim(axis) == 0 && shape[axis] > 0 && mode != PadMode::Constant)
            throw PythonError("ValueError", "an empty axis can only be padded with a constant");
    }
    std::erase_if(paddings, [](const AxisPadding& padding) { return padding.before + padding.after == 0; });

    Value result =
        kept.withValues(paddings.empty() ? kept.array : paddedKeepingTable(kept.array, shape, paddings, mode));
    result.byteSwapped = value.byteSwapped;
    for (const AxisPadding& padding : paddings) {
        result.meaning.remap(padding.axis, static_cast<double>(-padding.before), 1);
        if (padding.axis == value.meaning.channelAxis())
            result.assumeAxes(result.meaning.axes);
    }
    return result;
}

} // namespace rangelens
