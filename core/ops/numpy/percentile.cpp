#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/reduction.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// The value that sorting would put at `rank`, or NaN if there is one.
Value valueAtRank(const Reduction& reduction, double rank) {
    const Array& array = reduction.input.array;
    const Array found =
        reduceRows<double>(reduction, cast(array, DType::Float64), [=](std::span<const double> row, Index) {
            if (std::ranges::any_of(row, [](double value) { return std::isnan(value); }))
                return std::nan("");
            std::vector<double> values(row.begin(), row.end());
            const auto place = values.begin() + std::min(static_cast<Index>(rank), std::ssize(values) - 1);
            std::ranges::nth_element(values, place);
            return *place;
        });
    return reduction.result(cast(found, array.dtype()));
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
    addArrayOperation(library,
                      {
                          .title = "percentile",
                          .spellings = spelt({.numpy = "percentile quantile"}),
                          .parameters = {{"array"}, {"q"}, {"axis", None{}}, {"out", None{}}, {"keepdims", false}},
                          .summary = "Finds the value below which a given share of the values lie.",
                          .motion = Motion::Measures,
                          .run = findPercentiles,
                      });
}

} // namespace rangelens
