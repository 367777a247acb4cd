#include "core/array/buffer.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/rearrange.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace rangelens {
namespace {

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
    std::ranges::reverse(innermostFirst);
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

RANGELENS_VECTORISED Index countOnes(const std::uint8_t* flags, Index count) {
    return std::accumulate(flags, flags + count, std::uint32_t{0});
}

/// Copies whole stretches, since what a mask picks mostly lies together.
void copyPickedRows(const std::uint8_t* flags, Index count, const std::byte* from, std::byte* to, Index rowBytes) {
    const auto next = [&](Index start, int flag) {
        const auto* found = static_cast<const std::uint8_t*>(std::memchr(flags + start, flag, count - start));
        return found == nullptr ? count : found - flags;
    };
    for (Index start = next(0, 1); start < count;) {
        const Index end = next(start, 0);
        to = std::copy(from + start * rowBytes, from + end * rowBytes, to);
        start = next(end, 1);
    }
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

Array rowsWhere(const Array& array, const Array& flags) {
    constexpr Index partLength = 1 << 18;
    const Array rows = array.contiguous();
    const Array ones = flags.contiguous();
    const Index count = ones.size();
    const Index parts = (count + partLength - 1) / partLength;
    const auto forEachPart = [&](const auto& work) {
        parallelFor(parts, 1, [&](Index first, Index last) {
            for (Index part = first; part < last; ++part)
                work(part, ones.data<std::uint8_t>() + part * partLength,
                     std::min(partLength, count - part * partLength));
        });
    };
    std::vector<Index> starts(parts + 1);
    forEachPart([&](Index part, const std::uint8_t* own, Index length) { starts[part + 1] = countOnes(own, length); });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    Shape shape = {starts.back()};
    shape.insert(shape.end(), array.shape().begin() + flags.ndim(), array.shape().end());
    ArrayBuilder builder(array.dtype(), shape);
    const Index rowBytes = elementCount({shape.begin() + 1, shape.end()}) * byteSize(array.dtype());
    forEachPart([&](Index part, const std::uint8_t* own, Index length) {
        copyPickedRows(own, length, rows.data<std::byte>() + part * partLength * rowBytes,
                       builder.data<std::byte>() + starts[part] * rowBytes, rowBytes);
    });
    return std::move(builder).finish();
}

} // namespace rangelens
