#include "core/array/pointwise.h"

#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/array/rearrange.h"
#include "core/array/runs.h"
#include "core/array/table.h"

#include <algorithm>

namespace rangelens {
namespace {

/// The operands all have the shape of `place`, which says how the result is laid out.
Array mapPixels(const std::vector<Operand>& operands, DType result, const Layout& place, const Kernel& kernel) {
    ArrayBuilder builder(result, place.shape);
    std::vector<Layout> layouts = {place};
    for (const Operand& operand : operands)
        RunReader::addLayouts(operand.array, layouts);
    const Runs runs(layouts);
    const int bytes = byteSize(result);
    const Index stride = runs.strides()[0];

    parallelFor(runs.count(), runs.grain(), [&](Index first, Index last) {
        std::vector<RunReader> readers;
        readers.reserve(operands.size());
        for (const Operand& operand : operands)
            readers.emplace_back(operand.array, operand.readAs, runs.strides() + 1 + 2 * readers.size());
        std::vector<const void*> inputs(operands.size());
        std::vector<std::uint64_t> scratch(stride == 1 ? 0 : Runs::longest);
        runs.visit(first, last, [&](const Index* offsets, Index length) {
            for (std::size_t i = 0; i < readers.size(); ++i)
                inputs[i] = readers[i].read(offsets + 1 + 2 * i, length);
            std::byte* target = builder.data<std::byte>() + offsets[0] * bytes;
            kernel(inputs.data(), stride == 1 ? static_cast<void*>(target) : scratch.data(), length);
            if (stride != 1)
                scatterRun(scratch.data(), target, stride, length, bytes);
        });
    });
    return viewOf(std::move(builder).finish(), place);
}

bool sharesCodes(const Array& left, const Array& right) {
    return left.stored().buffer == right.stored().buffer && left.stored().layout == right.stored().layout &&
           byteSize(left.stored().dtype) == byteSize(right.stored().dtype);
}

bool variesAlong(const Array& array, int axis) {
    return array.stored().layout.movesAlong(axis) || choosesRowAlong(array, axis);
}

Index storedValues(const Array& array) {
    Index count = 1;
    for (int axis = 0; axis < array.ndim(); ++axis)
        count *= array.stored().layout.movesAlong(axis) ? array.dim(axis) : 1;
    return count;
}

/// Works where each operand either has the codes of `lead`, or is constant but for a few rows such as the channels.
std::optional<Array> mapTable(std::vector<Operand> operands, const Array& lead, DType result, const Kernel& kernel) {
    const int ndim = lead.ndim();
    Shape tableShape(ndim, 1);
    for (Operand& operand : operands) {
        operand.array =
            sharesCodes(operand.array, lead) ? valuesByCode(operand.array) : operand.array.withNewAxis(ndim);
        for (int axis = 0; axis < ndim; ++axis)
            if (variesAlong(operand.array, axis))
                tableShape[axis] = lead.dim(axis);
    }
    constexpr Index fewRows = 4;
    const Index rows = elementCount(tableShape);
    if (rows > fewRows && rows * codeCount(lead) > lead.size() / 2)
        return std::nullopt;

    tableShape.push_back(codeCount(lead));
    for (Operand& operand : operands) {
        for (int axis = 0; axis < ndim; ++axis)
            operand.array = operand.array.sliced(axis, {0, tableShape[axis]});
        operand.array = operand.array.broadcastTo(tableShape);
    }
    Strided table = mapPixels(operands, result, Layout::dense(tableShape), kernel).stored();
    table.layout = table.layout.selected(ndim, 0).broadcastTo(lead.shape());
    return Array(lead.stored(), std::move(table));
}

} // namespace

Array mapValues(const std::vector<Operand>& operands, DType result, const Kernel& kernel) {
    Shape shape;
    for (const Operand& operand : operands)
        shape = broadcastShapes(shape, operand.array.shape()).value();
    std::vector<Operand> spread = operands;
    for (Operand& operand : spread)
        operand.array = operand.array.broadcastTo(shape);

    const Array& lead = std::ranges::max_element(spread, [](const Operand& left, const Operand& right) {
                            return storedValues(left.array) < storedValues(right.array);
                        })->array;
    if (lead.ndim() >= 2 && lead.ndim() < maxArrayAxes && lead.size() > 0 && hasCodes(lead))
        if (std::optional<Array> tabled = mapTable(spread, lead, result, kernel))
            return *std::move(tabled);
    return mapPixels(spread, result, Layout::denseLike(lead.stored().layout), kernel);
}

std::optional<ValueTable> valueTable(const Array& source, const Array& derived, std::optional<int> channelAxis) {
    if (source.isTabled() || source.size() == 0 || byteSize(source.dtype()) > 2 || !sharesCodes(source, derived))
        return std::nullopt;
    Array outputs = valuesByCode(derived);
    for (int axis = derived.ndim(); axis-- > 0;) {
        if (axis == channelAxis)
            continue;
        if (variesAlong(outputs, axis))
            return std::nullopt;
        outputs = outputs.selected(axis, 0);
    }
    return ValueTable{everyValueOf(source.dtype()), channelAxis ? outputs : outputs.withNewAxis(0)};
}

} // namespace rangelens
