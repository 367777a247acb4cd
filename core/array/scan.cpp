#include "core/array/scan.h"

#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/planes.h"
#include "core/array/runs.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rangelens {
namespace {

Runs runsOver(std::span<const Array> planes) {
    std::vector<Layout> layouts;
    for (const Array& plane : planes)
        RunReader::addLayouts(plane, layouts);
    return Runs(layouts);
}

Index partsOf(const Runs& runs) {
    constexpr Index mostParts = 64;
    return std::clamp<Index>(runs.count() / runs.grain(), 1, mostParts);
}

/// Compares the floats' bits as integers, which the compiler may vectorise. Values whose magnitude has bits above
/// `Largest` count as `standIn`. NaN comes out beyond either infinity.
template <auto Largest, class Real>
RANGELENS_WIDELY_VECTORISED Interval boundsOfRun(const Real* values, Index count, Real standIn = 0) {
    using Bits = decltype(Largest);
    constexpr Bits most = std::numeric_limits<Bits>::max();
    const auto ordered = [](Bits bits) -> Bits { return bits ^ (bits >> std::numeric_limits<Bits>::digits & most); };
    const auto standInBits = std::bit_cast<Bits>(standIn);
    Bits low = most;
    Bits high = ~most;
    for (Index i = 0; i < count; ++i) {
        const auto bits = std::bit_cast<Bits>(values[i]);
        const Bits key = ordered((bits & most) > Largest ? standInBits : bits);
        low = key < low ? key : low;
        high = key > high ? key : high;
    }
    return {std::bit_cast<Real>(ordered(low)), std::bit_cast<Real>(ordered(high))};
}

template <class Real, class Bits>
Extremes extremesOfRun(const Real* values, Index count) {
    const Interval all = boundsOfRun<std::numeric_limits<Bits>::max()>(values, count);
    if (std::isfinite(all.low) && std::isfinite(all.high))
        return {all};
    constexpr auto infinity = std::bit_cast<Bits>(std::numeric_limits<Real>::infinity());
    const Interval numbers = boundsOfRun<infinity>(values, count);
    const Real* finite = std::find_if(values, values + count, [](Real value) { return std::isfinite(value); });
    return {finite == values + count ? std::nullopt : std::optional(boundsOfRun<infinity - 1>(values, count, *finite)),
            std::isnan(all.low) || std::isnan(all.high), numbers.high > 0 && std::isinf(numbers.high),
            numbers.low < 0 && std::isinf(numbers.low)};
}

void include(Extremes& extremes, const Extremes& more) {
    if (more.finite)
        extremes.finite = hullOf(extremes.finite.value_or(*more.finite), *more.finite);
    extremes.hasNan |= more.hasNan;
    extremes.hasPositiveInfinity |= more.hasPositiveInfinity;
    extremes.hasNegativeInfinity |= more.hasNegativeInfinity;
}

template <class T>
RANGELENS_WIDELY_VECTORISED std::pair<T, T> widenedByRun(std::pair<T, T> range, const T* values, Index count) {
    auto [low, high] = range;
    for (Index i = 0; i < count; ++i) {
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }
    return {low, high};
}

template <class T>
Extremes extremesOfUnsigned(const Array& array) {
    const Scan scan(array);
    std::vector<std::pair<T, T>> parts(scan.parts(), {std::numeric_limits<T>::max(), 0});
    scan.run(dtypeOf<T>, [&](Index part, const void* run, Index count) {
        // The parts share a cache line, which the cores would fight over if each run wrote to it.
        if (const auto range = widenedByRun(parts[part], static_cast<const T*>(run), count); range != parts[part])
            parts[part] = range;
    });
    Extremes extremes;
    for (const auto& [low, high] : parts)
        include(extremes, {Interval{static_cast<double>(low), static_cast<double>(high)}});
    return extremes;
}

} // namespace

void Tally::add(double value, Index count) {
    if (values.empty() || sortsBefore(values.back(), value) || sortsBefore(value, values.back())) {
        values.push_back(value);
        counts.push_back(0);
    }
    counts.back() += count;
}

Tally Tally::sorted() const {
    std::vector<std::pair<double, Index>> pairs(std::from_range, std::views::zip(values, counts));
    std::ranges::sort(pairs, sortsBefore, &std::pair<double, Index>::first);
    Tally distinct;
    for (const auto& [value, count] : pairs)
        distinct.add(value, count);
    return distinct;
}

Scan::Scan(Array array) : array_(std::move(array)) {}

Index Scan::parts() const {
    return partsOf(runsOver({&array_, 1}));
}

void Scan::run(DType readAs, const Visitor& visitor) const {
    scanPlanes({&array_, 1}, readAs,
               [&](std::size_t, Index part, const void* values, Index count) { visitor(part, values, count); });
}

void scanPlanes(std::span<const Array> planes, DType readAs, const PlaneVisitor& visitor) {
    const Runs runs = runsOver(planes);
    const Index parts = partsOf(runs);
    parallelFor(parts, 1, [&](Index first, Index last) {
        std::vector<RunReader> readers;
        for (const Array& plane : planes)
            readers.emplace_back(plane, readAs, runs.strides() + 2 * readers.size());
        for (Index part = first; part < last; ++part)
            runs.visit(runs.count() * part / parts, runs.count() * (part + 1) / parts,
                       [&](const Index* offsets, Index length) {
                           for (std::size_t plane = 0; plane < readers.size(); ++plane)
                               visitor(plane, part, readers[plane].read(offsets + 2 * plane, length), length);
                       });
    });
}

std::vector<Extremes> extremesOfPlanes(std::span<const Array> planes) {
    const DType readAs = realTypeFor(planes.front().dtype());
    const auto parts = static_cast<std::size_t>(Scan(planes.front()).parts());
    std::vector<Extremes> byPart(planes.size() * parts);
    scanPlanes(planes, readAs, [&](std::size_t plane, Index part, const void* run, Index count) {
        include(byPart[plane * parts + part],
                readAs == DType::Float32 ? extremesOfRun<float, std::int32_t>(static_cast<const float*>(run), count)
                                         : extremesOfRun<double, std::int64_t>(static_cast<const double*>(run), count));
    });
    std::vector<Extremes> extremes(planes.size());
    for (std::size_t i = 0; i < byPart.size(); ++i)
        include(extremes[i / parts], byPart[i]);
    return extremes;
}

Extremes extremesOf(const Tally& counted) {
    return extremesOfRun<double, std::int64_t>(counted.values.data(), std::ssize(counted.values));
}

Extremes extremesOf(const Array& array) {
    Extremes extremes;
    // Counted by what is probably the channel, since the statistics need those counts anyway.
    const auto shortest = std::ranges::min_element(array.shape());
    const bool hasChannels = array.ndim() > 2 && *shortest <= 4;
    if (const auto tallies =
            tally(array, hasChannels ? std::optional<int>(shortest - array.shape().begin()) : std::nullopt)) {
        for (const Tally& channel : *tallies)
            include(extremes, extremesOf(channel));
        return extremes;
    }
    return extremesOfPlanes({&array, 1}).front();
}

Extremes quickExtremesOf(const Array& array) {
    if (array.isTabled() || array.size() == 0 || (array.dtype() > DType::UInt8 && array.dtype() != DType::UInt16))
        return extremesOf(array);
    return byteSize(array.dtype()) == 1 ? extremesOfUnsigned<std::uint8_t>(array)
                                        : extremesOfUnsigned<std::uint16_t>(array);
}

} // namespace rangelens
