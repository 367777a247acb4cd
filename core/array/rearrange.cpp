#include "core/array/rearrange.h"

#include "core/array/buffer.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/runs.h"

#include <algorithm>
#include <cstring>

namespace rangelens {
namespace {

void writePlacement(const Array& values, const Layout& place, DType dtype, std::byte* memory) {
    std::vector<Layout> layouts = {place};
    RunReader::addLayouts(values, layouts);
    const Runs runs(layouts);
    const int bytes = byteSize(dtype);
    parallelFor(runs.count(), runs.grain(), [&](Index first, Index last) {
        RunReader reader(values, dtype, runs.strides() + 1);
        runs.visit(first, last, [&](const Index* offsets, Index length) {
            scatterRun(reader.read(offsets + 1, length), memory + offsets[0] * bytes, runs.strides()[0], length, bytes);
        });
    });
}

std::optional<Range> asRange(std::span<const Index> positions) {
    const Range range{positions.empty() ? 0 : positions[0], std::ssize(positions),
                      positions.size() < 2 ? 1 : positions[1] - positions[0]};
    for (Index i = 0; i < range.count; ++i)
        if (positions[i] != range.start + i * range.step)
            return std::nullopt;
    return range;
}

/// Each of `offsets`, plus each of `steps`.
std::vector<Index> crossed(const std::vector<Index>& offsets, const std::vector<Index>& steps) {
    std::vector<Index> result;
    result.reserve(offsets.size() * steps.size());
    for (const Index offset : offsets)
        for (const Index step : steps)
            result.push_back(offset + step);
    return result;
}

/// Copies `from[row + column]` for each row and column.
template <class T>
void gatherGrid(const T* from, const std::vector<Index>& rows, const std::vector<Index>& columns, T* to) {
    const Index width = std::ssize(columns);
    const std::optional<Range> range = asRange(columns);
    parallelFor(std::ssize(rows), (1 << 17) / width, [&, width](Index first, Index last) {
        const Index* column = columns.data();
        for (Index y = first; y < last; ++y) {
            const T* source = from + rows[y];
            T* __restrict target = to + y * width;
            if (range && range->step == 1) {
                std::copy_n(source + range->start, width, target);
                continue;
            }
            for (Index x = 0; x < width; ++x)
                target[x] = source[column[x]];
        }
    });
}

Strided takeStored(const Strided& source, int axis, std::span<const Index> positions) {
    Layout taken = source.layout;
    taken.shape[axis] = std::ssize(positions);
    ArrayBuilder builder(source.dtype, taken.shape);

    constexpr std::size_t shortestRow = 64;
    std::vector<Index> rows = {source.layout.offset};
    std::vector<Index> columns = {0};
    std::vector<int> innermostFirst = taken.memoryOrder();
    std::reverse(innermostFirst.begin(), innermostFirst.end());
    for (const int current : innermostFirst) {
        std::vector<Index> steps(taken.shape[current]);
        for (Index i = 0; i < std::ssize(steps); ++i)
            steps[i] = (current == axis ? positions[i] : i) * taken.strides[current];
        std::vector<Index>& group = columns.size() < shortestRow ? columns : rows;
        group = crossed(steps, group);
    }
    if (!columns.empty())
        visitElementSize(byteSize(source.dtype), [&]<class T>(T) {
            gatherGrid(reinterpret_cast<const T*>(source.buffer->data()), rows, columns, builder.data<T>());
        });
    return {source.dtype, Layout::denseLike(taken), std::move(builder).finish().stored().buffer};
}

bool isSameView(const Strided& left, const Strided& right) {
    return left.buffer == right.buffer && left.dtype == right.dtype && left.layout == right.layout;
}

} // namespace

Array take(const Array& array, int axis, std::span<const Index> positions) {
    if (const std::optional<Range> range = asRange(positions))
        return array.sliced(axis, *range);
    if (array.isTabled() && array.table().layout.movesAlong(axis))
        return take(array.contiguous(), axis, positions);
    Strided table = array.table();
    if (array.isTabled())
        table.layout = table.layout.sliced(axis, {0, std::ssize(positions), 0});
    return Array(takeStored(array.stored(), axis, positions), std::move(table));
}

Array concatenate(const std::vector<Array>& parts, int axis) {
    const Array& first = parts.front();
    Shape shape = first.shape();
    shape[axis] = 0;
    for (const Array& part : parts)
        shape[axis] += part.dim(axis);
    checkShape(shape);

    const auto repeatsFirst = [&](const Array& part) {
        return isSameView(part.stored(), first.stored()) && isSameView(part.table(), first.table());
    };
    if (first.dim(axis) == 1 && std::all_of(parts.begin(), parts.end(), repeatsFirst))
        return first.broadcastTo(shape);

    const Layout whole = Layout::dense(shape);
    std::vector<Placement> placements;
    Index start = 0;
    for (const Array& part : parts) {
        placements.push_back({whole.sliced(axis, {start, part.dim(axis)}), part});
        start += part.dim(axis);
    }
    return viewOf(assemble(first.dtype(), elementCount(shape), std::nullopt, placements), whole);
}

Array assemble(DType dtype, Index size, std::optional<double> background, const std::vector<Placement>& placements) {
    ArrayBuilder builder(dtype, {size});
    if (background)
        writePlacement(Array::filled(*background, {size}, dtype), Layout::dense({size}), dtype,
                       builder.data<std::byte>());
    for (const auto& [place, values] : placements)
        writePlacement(values.broadcastTo(place.shape), place, dtype, builder.data<std::byte>());
    return std::move(builder).finish();
}

Array viewOf(const Array& memory, const Layout& place) {
    Strided stored = memory.stored();
    const Index origin = stored.layout.offset;
    stored.layout = place;
    stored.layout.offset += origin;
    return Array(std::move(stored));
}

} // namespace rangelens
