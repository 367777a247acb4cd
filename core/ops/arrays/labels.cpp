#include "core/array/pointwise.h"
#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// The values as doubles, which must hold them exactly.
std::vector<double> exactDoubles(const Array& array) {
    const Interval range = extremesOf(array).finite.value_or(Interval{});
    if (!isFloat(array.dtype()) && std::max(-range.low, range.high) >= 0x1p53)
        throw Unsupported("sorting integers beyond 2^53 is not supported");
    return array.toDoubles();
}

Tally distinctValues(const Array& array) {
    if (const auto tallies = byteSize(array.dtype()) <= 4 ? tally(array, std::nullopt) : std::nullopt)
        return tallies->front().sorted();
    Tally runs;
    for (const double value : exactDoubles(array))
        runs.add(value, 1);
    return runs.sorted();
}

Object uniqueValues(Call& call) {
    call.requireDefaults({"return_index"});
    const Value value = subjectOf(call);
    const Tally distinct = distinctValues(value.array);
    if (value.kind == Kind::Tensor && !distinct.values.empty() && std::isnan(distinct.values.back()))
        throw Unsupported("`unique` of a tensor with NaN is not supported");
    const Shape shape = {std::ssize(distinct.values)};
    std::vector<Object> results = {newArray(value.kind, Array::of(distinct.values, shape, value.dtype()))};
    if (call["return_inverse"].toBool()) {
        const auto placeOf = [&](double number) -> Index {
            return std::ranges::lower_bound(distinct.values, number, sortsBefore) - distinct.values.begin();
        };
        Value places = value.withValues(mapEach<double>(value.array, placeOf)).copied();
        places.meaning.restart(std::nullopt);
        results.emplace_back(std::move(places));
    }
    if (call["return_counts"].toBool())
        results.emplace_back(newArray(value.kind, Array::ofIntegers(distinct.counts, shape)));
    return results.size() == 1 ? results.front() : Object::tuple(std::move(results));
}

Object testMembership(Call& call) {
    const Value value = subjectOf(call);
    const Object& given = call["test_elements"];
    const Value members = given.isNumber() ? asArray(value.kind, given) : arrayArgument(call, given);
    if (value.kind == Kind::Tensor && (value.dtype() == DType::Bool || members.dtype() == DType::Bool))
        throw PythonError("RuntimeError", "torch.isin does not take bools");
    const DType dtype = (value.kind == Kind::Tensor ? torchPromoted : numpyPromoted)(value.dtype(), members.dtype());
    std::vector<double> sorted = exactDoubles(cast(members.array, dtype));
    std::erase_if(sorted, [](double member) { return std::isnan(member); });
    std::ranges::sort(sorted);
    const bool inverts = call["invert"].toBool();
    Value result = value.withValues(mapEach<double>(cast(value.array, dtype), [&](double number) {
        return (!std::isnan(number) && std::ranges::binary_search(sorted, number)) != inverts;
    }));
    result.meaning.restart(1);
    return result.copied();
}

Object encodeOneHot(Call& call) {
    const Value ids = subjectOf(call);
    if (ids.dtype() != DType::Int64)
        throw PythonError("RuntimeError", "one_hot needs int64, not {}; call .long() first", nameOf(ids.dtype()));
    const Interval range = extremesOf(ids.array).finite.value_or(Interval{0, -1});
    const Index given = call["num_classes"].toInteger();
    const Index classes = given == -1 ? static_cast<Index>(std::min(range.high, 0x1p62)) + 1 : given;
    if (classes <= 0 || range.low < 0 || range.high >= static_cast<double>(classes))
        throw PythonError("RuntimeError", "one_hot needs class ids from 0 to {}, but they run from {} to {}",
                          classes - 1, range.low, range.high);
    Shape shape = ids.shape();
    shape.push_back(classes);
    Value spread = ids.withNewAxis(ids.ndim());
    std::string letters = ids.meaning.axes;
    std::ranges::replace(letters, 'C', 'N');
    spread.assumeAxes(letters + 'C');
    spread = spread.broadcastTo(shape);

    spread.array = cast(combine(Binary::Equal, spread.array, countingUp(classes), DType::Int64), DType::Int64);
    spread.meaning.restart(1);
    return spread.copied();
}

} // namespace

void addLabelOperations(Library& library) {
    library.addForArrays({
        .title = "unique",
        .spellings = spelt({.numpy = "unique", .torch = "unique", .tensor = "unique"}),
        .parameters =
            {{"array"}, {"return_index", false}, {"return_inverse", false}, {"return_counts", false}, {"sorted", true}},
        .summary = "Lists each value that occurs, in rising order.",
        .effect = {Motion::Measures, Change::Remap},
        .run = uniqueValues,
    });
    library.addForArrays({
        .title = "isin",
        .spellings = spelt({.numpy = "isin", .torch = "isin"}),
        .parameters = {{"element", {}, "elements"}, {"test_elements"}, {"assume_unique", false}, {"invert", false}},
        .summary = "Tells which values are among the given ones.",
        .effect = {Motion::Pointwise},
        .run = testMembership,
    });
    library.addForArrays({
        .title = "one_hot",
        .spellings = spelt({.torch = "nn.functional.one_hot"}),
        .parameters = {{"tensor"}, {"num_classes", -1}},
        .summary = "Turns class ids into a last axis with a 0 or 1 for each class.",
        .effect = {Motion::MixesChannels, Change::Remap},
        .run = encodeOneHot,
    });
}

} // namespace rangelens
