#include "core/array/rearrange.h"

#include "core/array/buffer.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/runs.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace rangelens {
namespace {

template <std::size_t Bytes>
void copyPixelRun(const std::byte* from, Index fromStep, std::byte* to, Index toStep, Index length) {
#pragma GCC unroll 4
    for (Index i = 0; i < length; ++i)
        std::memcpy(to + i * toStep, from + i * fromStep, Bytes);
}

/// Moves the three channels of a pixel as one, if they lie together on both sides while the pixels do not.
bool copiedAsPixels(const Strided& stored, const Layout& place, std::byte* memory) {
    const int last = place.ndim() - 1;
    if (last < 1 || place.shape[last] != 3 || place.strides[last] != 1 || stored.layout.strides[last] != 1)
        return false;
    const Runs runs({place.selected(last, 0), stored.layout.selected(last, 0)});
    if (runs.strides()[0] == 3 && runs.strides()[1] == 3)
        return false;
    visitElementSize(byteSize(stored.dtype), [&]<class T>(T) {
        constexpr Index bytes = sizeof(T);
        parallelFor(runs.count(), runs.grain(), [&](Index first, Index end) {
            runs.visit(first, end, [&](const Index* offsets, Index length) {
                copyPixelRun<3 * bytes>(stored.buffer->data() + offsets[1] * bytes, runs.strides()[1] * bytes,
                                        memory + offsets[0] * bytes, runs.strides()[0] * bytes, length);
            });
        });
    });
    return true;
}

void writePlacement(const Array& values, const Layout& place, DType dtype, std::byte* memory) {
    if (!values.isTabled() && values.dtype() == dtype && copiedAsPixels(values.stored(), place, memory))
        return;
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

template <class T, std::size_t Count>
RANGELENS_VECTORISED void interleaveRuns(std::array<const T*, Count> from, T* __restrict to, Index length) {
    for (Index i = 0; i < length; ++i)
#pragma GCC unroll 4
        for (std::size_t plane = 0; plane < Count; ++plane)
            to[i * Count + plane] = from[plane][i];
}

/// Joins planes along their last axis, which has length 1, in one pass.
template <std::size_t Count>
Array interleaved(const std::vector<Array>& planes, const Shape& shape) {
    const DType dtype = planes.front().dtype();
    ArrayBuilder builder(dtype, shape);
    std::vector<Layout> layouts = {Layout::dense(planes.front().shape())};
    for (const Array& plane : planes)
        RunReader::addLayouts(plane, layouts);
    const Runs runs(layouts);
    if (runs.strides()[0] != 1)
        return {};
    visitElementSize(byteSize(dtype), [&]<class T>(T) {
        parallelFor(runs.count(), runs.grain(), [&](Index first, Index last) {
            std::vector<RunReader> readers;
            readers.reserve(Count);
            for (const Array& plane : planes)
                readers.emplace_back(plane, dtype, runs.strides() + 1 + 2 * readers.size());
            runs.visit(first, last, [&](const Index* offsets, Index length) {
                std::array<const T*, Count> from{};
                for (std::size_t i = 0; i < Count; ++i)
                    from[i] = static_cast<const T*>(readers[i].read(offsets + 1 + 2 * i, length));
                interleaveRuns(from, builder.data<T>() + offsets[0] * Count, length);
            });
        });
    });
    return std::move(builder).finish();
}

bool isSameView(const Strided& left, const Strided& right) {
    return left.buffer == right.buffer && left.dtype == right.dtype && left.layout == right.layout;
}

} // namespace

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
    if (first.dim(axis) == 1 && std::ranges::all_of(parts, repeatsFirst))
        return first.broadcastTo(shape);

    const bool arePlanes =
        axis + 1 == first.ndim() && std::ranges::all_of(parts, [&](auto& part) { return part.dim(axis) == 1; });
    if (arePlanes && (parts.size() == 3 || parts.size() == 4))
        if (Array pixels = parts.size() == 3 ? interleaved<3>(parts, shape) : interleaved<4>(parts, shape);
            pixels.size() > 0)
            return pixels;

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
