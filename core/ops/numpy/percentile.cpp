#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/reduction.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rangelens {
namespace {

/// The leading bits of a number, which rise as it does.
template <class Real>
std::size_t bucketOf(Real value) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return (bits >> 31 != 0 ? ~bits : bits | 1U << 31) >> 16;
}

/// Of a long row, only the values in the bucket that holds the rank are sorted at all.
template <class Real>
double selected(std::span<const Real> row, Index rank) {
    if (std::ranges::any_of(row, [](Real value) { return std::isnan(value); }))
        return std::nan("");
    std::vector<Real> values;
    constexpr std::size_t buckets = 1 << 16;
    if (row.size() > buckets) {
        std::vector<std::uint32_t> counts(buckets);
        for (const Real value : row)
            ++counts[bucketOf(value)];
        std::size_t bucket = 0;
        for (; std::cmp_greater_equal(rank, counts[bucket]); ++bucket)
            rank -= counts[bucket];
        std::ranges::copy_if(row, std::back_inserter(values), [=](Real value) { return bucketOf(value) == bucket; });
    } else {
        values.assign(row.begin(), row.end());
    }
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
}

double selected(const Tally& counted, Index rank) {
    const auto [values, counts] = counted.sorted();
    const auto found = std::ranges::find_if(counts, [&](Index count) { return (rank -= count) < 0; });
    return std::isnan(values.back()) ? values.back() : values[found - counts.begin()];
}

/// The value that sorting would put at `place`, or NaN if there is one.
Value valueAtRank(const Reduction& reduction, double place) {
    const Array& array = reduction.input.array;
    const Index rank = std::min(static_cast<Index>(place), reduction.rowLength() - 1);
    if (const auto tallies = reduction.foldsAll() ? tally(array, std::nullopt) : std::nullopt)
        return reduction.result(Array::filled(selected(tallies->front(), rank), reduction.keptShape(), array.dtype()));
    const auto foundAs = [&]<class Real>(Real) {
        return reduceRows<Real>(reduction, cast(array, dtypeOf<Real>),
                                [=](std::span<const Real> row, Index) { return selected(row, rank); });
    };
    return reduction.result(
        cast(array.dtype() == DType::Float32 ? foundAs(float{}) : foundAs(double{}), array.dtype()));
}

/// NumPy interpolates from the nearer neighbour. A Python number as the fraction leaves floats in their dtype.
Value quantileOf(const Reduction& reduction, double fraction, bool isPythonNumber) {
    if (!(fraction >= 0 && fraction <= 1))
        throw PythonError("ValueError", "a percentile must lie in 0..100, and a quantile in 0..1");
    const double rank = static_cast<double>(reduction.rowLength() - 1) * fraction;
    const double weight = rank - std::floor(rank);
    const Value below = valueAtRank(reduction, rank);
    const Value above = valueAtRank(reduction, rank + 1);
    const bool fromAbove = weight >= 0.5;
    const Object share = fromAbove ? 1 - weight : weight;
    const Value step = numpyBinary(Binary::Multiply, numpyBinary(Binary::Subtract, above, below),
                                   isPythonNumber ? share : asNdarray(share));
    return below.withValues(
        numpyBinary(fromAbove ? Binary::Subtract : Binary::Add, fromAbove ? above : below, step).array);
}

Object findPercentiles(Call& call) {
    const Reduction reduction = Reduction::of(call);
    const Value wanted = asNdarray(call["q"]);
    const DType dtype = reduction.input.dtype();
    const Interval range = extremesOf(reduction.input.array).finite.value_or(Interval{});
    if (reduction.rowLength() == 0 || wanted.ndim() > 1 || wanted.array.size() == 0 || dtype == DType::Bool ||
        wanted.dtype() == DType::Float32 || (isInteger(dtype) && std::max(-range.low, range.high) >= 0x1p53))
        throw Unsupported("`{}` of these {} values is not supported", call.name(), nameOf(dtype));
    std::vector<Object> results;
    for (const double amount : wanted.array.toDoubles())
        results.emplace_back(
            quantileOf(reduction, call.name() == "quantile" ? amount : amount / 100, call["q"].isNumber()));
    return wanted.ndim() == 0 ? results.front() : asNdarray(Object::list(std::move(results)));
}

} // namespace

void addPercentiles(Library& library) {
    library.addForArrays({
        .title = "percentile",
        .spellings = spelt({.numpy = "percentile quantile"}),
        .parameters = {{"array"}, {"q"}, {"axis", None{}}, {"out", None{}}, {"keepdims", false}},
        .summary = "Finds the value below which a given share of the values lie.",
        .effect = {Motion::Measures},
        .run = findPercentiles,
    });
}

} // namespace rangelens
