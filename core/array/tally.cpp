#include "core/array/buffer.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/runs.h"
#include "core/array/scan.h"
#include "core/array/table.h"

#include <algorithm>
#include <cstring>

namespace rangelens {
namespace {

/// Neighbouring pixels are often equal, and increments of one counter stall each other, so there are several sets.
template <class Code>
constexpr Index counterSets = sizeof(Code) == 1 ? 4 : 1;
template <class Code>
constexpr Index codesOf = Index{1} << (8 * sizeof(Code));

template <class Code, class Stride>
void countStrided(const Code* codes, Stride stride, Index length, std::uint32_t* counters) {
    constexpr Index sets = counterSets<Code>;
    Index i = 0;
#pragma GCC unroll 2
    for (; i + sets <= length; i += sets)
#pragma GCC unroll 4
        for (Index set = 0; set < sets; ++set)
            ++counters[set * codesOf<Code> + codes[(i + set) * stride]];
    for (; i < length; ++i)
        ++counters[codes[i * stride]];
}

template <class Code>
void countRun(const Code* codes, Index stride, Index length, std::uint32_t* counters) {
    // A compile-time stride saves instructions, and interleaved RGB is the common case.
    if (stride == 3)
        return countStrided(codes, std::integral_constant<Index, 3>{}, length, counters);
    // Masks are mostly long stretches of one value.
    constexpr Index stretch = 64;
    Index i = 0;
    for (; stride == 1 && i + stretch <= length; i += stretch) {
        if (codes[i] == codes[i + stretch - 1] &&
            std::memcmp(codes + i, codes + i + 1, (stretch - 1) * sizeof(Code)) == 0)
            counters[codes[i]] += stretch;
        else
            countStrided(codes + i, 1, stretch, counters);
    }
    countStrided(codes + i * stride, stride, length - i, counters);
}

RANGELENS_VECTORISED CodeCounts codesThatOccur(std::span<const std::uint32_t> counters) {
    std::uint32_t count = 0;
    for (const std::uint32_t counter : counters)
        count += counter > 0 ? 1 : 0;
    CountedCodes counted{std::vector<std::uint16_t>(count), std::vector<Index>(count)};
    std::size_t kept = 0;
    constexpr std::size_t block = 32;
    for (std::size_t first = 0; kept < count; first += block) {
        std::uint32_t occurring = 0;
        for (std::size_t i = 0; i < block; ++i)
            occurring |= (counters[first + i] > 0 ? 1U : 0U) << i;
        for (; occurring != 0; occurring &= occurring - 1, ++kept) {
            counted.codes[kept] = static_cast<std::uint16_t>(first + std::countr_zero(occurring));
            counted.counts[kept] = counters[counted.codes[kept]];
        }
    }
    return std::make_shared<const CountedCodes>(std::move(counted));
}

/// Counts planes that differ only in their offsets in one pass, since they are usually interleaved.
template <class Code>
std::vector<CodeCounts> countPlanes(const Buffer& buffer, const std::vector<Layout>& planes) {
    constexpr Index codes = codesOf<Code>;
    constexpr Index perPlane = counterSets<Code> * codes;
    std::vector<std::uint32_t> totals;
    std::mutex mutex;
    const Runs runs(planes);
    const auto* data = reinterpret_cast<const Code*>(buffer.data());
    parallelFor(runs.count(), runs.grain() * (sizeof(Code) == 1 ? 2 : 16), [&](Index first, Index last) {
        std::vector<std::uint32_t> counters(planes.size() * perPlane);
        runs.visit(first, last, [&](const Index* offsets, Index length) {
            for (std::size_t plane = 0; plane < planes.size(); ++plane)
                countRun(data + offsets[plane], runs.strides()[plane], length, &counters[plane * perPlane]);
        });
        const std::scoped_lock lock(mutex);
        if (totals.empty())
            totals = std::move(counters);
        else
            std::ranges::transform(totals, counters, totals.begin(), std::plus());
    });
    std::vector<CodeCounts> counts;
    for (auto plane = totals.begin(); plane != totals.end(); plane += perPlane) {
        for (auto set = plane + codes; set != plane + perPlane; set += codes)
            std::transform(plane, plane + codes, set, plane, std::plus());
        counts.push_back(codesThatOccur({plane, plane + codes}));
    }
    return counts;
}

std::vector<CodeCounts> countCodes(const std::vector<Array>& planes) {
    const Strided& stored = planes.front().stored();
    std::vector<CodeCounts> counts;
    std::vector<Layout> layouts;
    for (const Array& plane : planes) {
        layouts.push_back(plane.stored().layout);
        counts.push_back(stored.buffer->countsOf(layouts.back()));
    }
    if (!std::ranges::contains(counts, nullptr))
        return counts;
    counts = byteSize(stored.dtype) == 1 ? countPlanes<std::uint8_t>(*stored.buffer, layouts)
                                         : countPlanes<std::uint16_t>(*stored.buffer, layouts);
    for (std::size_t i = 0; i < planes.size(); ++i)
        stored.buffer->remember(layouts[i], counts[i]);
    return counts;
}

void addToTally(Tally& tally, const Array& plane, const CountedCodes& counted) {
    const Strided& table = plane.isTabled() ? plane.table() : everyValueOf(plane.dtype()).stored();
    tally.counts.append_range(counted.counts);
    tally.values.resize(tally.counts.size());
    visitElementType(table.dtype, [&]<class T>(T) {
        const T* row = reinterpret_cast<const T*>(table.buffer->data()) + table.layout.offset;
        std::ranges::transform(counted.codes, tally.values.end() - std::ssize(counted.codes),
                               [=](std::uint16_t code) { return convertElement<double>(row[code]); });
    });
}

std::vector<Array> splitAlong(const std::vector<Array>& parts, int axis) {
    std::vector<Array> result;
    for (const Array& part : parts)
        for (Index position = 0; position < part.dim(axis); ++position)
            result.push_back(part.sliced(axis, {position, 1}));
    return result;
}

} // namespace

std::optional<std::vector<Tally>> tally(const Array& array, std::optional<int> channelAxis) {
    if (!hasCodes(array) || array.size() == 0)
        return std::nullopt;
    const Index channels = channelAxis ? array.dim(*channelAxis) : 1;
    constexpr Index mostEntries = 1 << 20;
    if (channels * codeCount(array) > mostEntries)
        return std::nullopt;

    // A plane is a part of one channel that uses one row of the table.
    std::vector<Array> planes = channelAxis ? splitAlong({array}, *channelAxis) : std::vector{array};
    for (int axis = 0; axis < array.ndim(); ++axis)
        if (choosesRowAlong(planes.front(), axis))
            planes = splitAlong(planes, axis);

    const std::vector<CodeCounts> counts = countCodes(planes);
    std::vector<Tally> tallies(channels);
    for (std::size_t i = 0; i < planes.size(); ++i)
        addToTally(tallies[i * tallies.size() / planes.size()], planes[i], *counts[i]);
    return tallies;
}

} // namespace rangelens
