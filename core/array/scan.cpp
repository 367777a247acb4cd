#include "core/array/scan.h"

#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/array/runs.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

Runs runsOver(const Array& array) {
    std::vector<Layout> layouts;
    RunReader::addLayouts(array, layouts);
    return Runs(layouts);
}

Index partsOf(const Runs& runs) {
    constexpr Index mostParts = 64;
    return std::clamp<Index>(runs.count() / runs.grain(), 1, mostParts);
}

void include(Extremes& extremes, double value) {
    if (std::isnan(value))
        extremes.hasNan = true;
    else if (std::isinf(value))
        (value > 0 ? extremes.hasPositiveInfinity : extremes.hasNegativeInfinity) = true;
    else if (extremes.finite)
        extremes.finite = {std::min(extremes.finite->low, value), std::max(extremes.finite->high, value)};
    else
        extremes.finite = {value, value};
}

/// Compares the floats' bits as integers, which the compiler may vectorise. NaN comes out beyond either infinity.
template <class Real, class Bits>
RANGELENS_VECTORISED Interval boundsOfRun(const Real* values, Index count) {
    const auto ordered = [](Bits bits) -> Bits { return bits < 0 ? bits ^ std::numeric_limits<Bits>::max() : bits; };
    Bits low = std::numeric_limits<Bits>::max();
    Bits high = std::numeric_limits<Bits>::min();
    for (Index i = 0; i < count; ++i) {
        const Bits key = ordered(std::bit_cast<Bits>(values[i]));
        low = key < low ? key : low;
        high = key > high ? key : high;
    }
    return {std::bit_cast<Real>(ordered(low)), std::bit_cast<Real>(ordered(high))};
}

template <class Real, class Bits>
std::vector<Extremes> scanExtremes(const Array& array) {
    const Scan scan(array);
    std::vector<Extremes> parts(scan.parts());
    scan.run(dtypeOf<Real>, [&](Index part, const void* run, Index count) {
        const auto* values = static_cast<const Real*>(run);
        const Interval bounds = boundsOfRun<Real, Bits>(values, count);
        include(parts[part], bounds.low);
        include(parts[part], bounds.high);
        if (!std::isfinite(bounds.low) || !std::isfinite(bounds.high))
            std::for_each_n(values, count, [&](Real value) { include(parts[part], value); });
    });
    return parts;
}

} // namespace

Scan::Scan(Array array) : array_(std::move(array)) {}

Index Scan::parts() const {
    return partsOf(runsOver(array_));
}

void Scan::run(DType readAs, const Visitor& visitor) const {
    const Runs runs = runsOver(array_);
    const Index parts = partsOf(runs);
    parallelFor(parts, 1, [&](Index first, Index last) {
        RunReader reader(array_, readAs, runs.strides());
        for (Index part = first; part < last; ++part)
            runs.visit(
                runs.count() * part / parts, runs.count() * (part + 1) / parts,
                [&](const Index* offsets, Index length) { visitor(part, reader.read(offsets, length), length); });
    });
}

Extremes extremesOf(const Array& array) {
    Extremes extremes;
    if (const auto tallies = tally(array, std::nullopt)) {
        const auto& [values, counts] = tallies->front();
        for (std::size_t i = 0; i < values.size(); ++i)
            if (counts[i] > 0)
                include(extremes, values[i]);
        return extremes;
    }
    for (const Extremes& part : array.dtype() == DType::Float32 ? scanExtremes<float, std::int32_t>(array)
                                                                : scanExtremes<double, std::int64_t>(array)) {
        if (part.finite) {
            include(extremes, part.finite->low);
            include(extremes, part.finite->high);
        }
        extremes.hasNan |= part.hasNan;
        extremes.hasPositiveInfinity |= part.hasPositiveInfinity;
        extremes.hasNegativeInfinity |= part.hasNegativeInfinity;
    }
    return extremes;
}

} // namespace rangelens
