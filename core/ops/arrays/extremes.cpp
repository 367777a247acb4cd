#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/reduction.h"

#include <cmath>
#include <limits>

namespace rangelens {
namespace {

/// The first NaN, or else the first extreme.
template <class T>
Index placeOfExtreme(std::span<const T> values, bool largest) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < values.size() && !std::isnan(values[best]); ++i)
        if (!(largest ? values[i] <= values[best] : values[i] >= values[best]))
            best = i;
    return static_cast<Index>(best);
}

/// Calls `visitor` with a number of a type that holds all values of `dtype` in order, and with the values in that type.
template <class Visitor>
Array visitOrdered(const Array& array, const Visitor& visitor) {
    const auto as = [&]<class T>(T number) { return visitor(number, cast(array, dtypeOf<T>)); };
    switch (array.dtype()) {
    case DType::Bool:
    case DType::UInt8: return as(std::uint8_t{});
    case DType::UInt16: return as(std::uint16_t{});
    case DType::UInt64: return as(std::uint64_t{});
    case DType::Float64: return as(double{});
    default: return isFloat(array.dtype()) ? as(float{}) : as(std::int64_t{});
    }
}

/// Reads no pixel of a tabled array. Empty where a double cannot hold the answer.
std::optional<double> scannedExtreme(const Array& array, bool largest) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Extremes extremes = quickExtremesOf(array);
    if (extremes.hasNan)
        return std::nan("");
    if (largest ? extremes.hasPositiveInfinity : extremes.hasNegativeInfinity)
        return largest ? infinity : -infinity;
    const Interval range = extremes.finite.value_or(Interval{infinity, -infinity});
    const double extreme = largest ? range.high : range.low;
    return isFloat(array.dtype()) || std::abs(extreme) < 0x1p53 ? std::optional(extreme) : std::nullopt;
}

Array extremeValues(const Reduction& reduction, bool largest) {
    constexpr Index fewValues = 8;
    const Array& array = reduction.input.array;
    if (reduction.foldsAll())
        if (const std::optional<double> extreme = scannedExtreme(array, largest))
            return Array::filled(*extreme, reduction.keptShape(), array.dtype());
    if (auto extremes =
            reduction.foldedInTurn(largest ? Binary::Maximum : Binary::Minimum, {}, array.dtype(), fewValues))
        return *std::move(extremes);
    const Array extremes = visitOrdered(array, [&]<class T>(T, const Array& values) {
        return reduceRows<T>(reduction, values,
                             [=](std::span<const T> row, Index) { return row[placeOfExtreme(row, largest)]; });
    });
    return cast(extremes, array.dtype());
}

Value extremePlaces(Reduction reduction, bool largest) {
    reduction.input = reduction.input.copied();
    Value places = reduction.result(visitOrdered(reduction.input.array, [&]<class T>(T, const Array& values) {
        return reduceRows<T>(reduction, values,
                             [=](std::span<const T> row, Index) { return placeOfExtreme(row, largest); });
    }));
    places.meaning.restart(std::nullopt);
    return places;
}

Reduction orderedReduction(const Call& call) {
    Reduction reduction = Reduction::of(call);
    const Value& input = reduction.input;
    if (reduction.rowLength() == 0)
        throw PythonError(input.kind == Kind::Tensor && !call["axis"].isNone() ? "IndexError"
                                                                               : valueErrorOf(input.kind),
                          "{} needs at least one value, and the shape is {}", call.name(), toText(input.shape()));
    if (input.kind == Kind::Tensor && isWideUnsigned(input.dtype()))
        throw PythonError("NotImplementedError", "torch has no {} for {}", call.name(), nameOf(input.dtype()));
    return reduction;
}

Object findExtreme(Call& call) {
    const bool largest = call.name().ends_with("max");
    const Object& axis = call["axis"];
    const bool givesPlaces = libraryOf(call) == Kind::Tensor && !call.name().starts_with('a') && !axis.isNone();
    if (givesPlaces && axis.value() != nullptr)
        return torchBinary(largest ? Binary::Maximum : Binary::Minimum, call.first(), axis);
    if (givesPlaces && !axis.isNumber())
        throw PythonError("TypeError", "a tensor's {} takes one axis; use a{} for several", call.name(), call.name());
    const Reduction reduction = orderedReduction(call);
    const Value values = reduction.result(extremeValues(reduction, largest));
    return givesPlaces ? Object::tuple({values, extremePlaces(reduction, largest)}) : Object(values);
}

Object findPlaceOfExtreme(Call& call) {
    if (!call["axis"].isNone())
        call["axis"].toInteger();
    if (libraryOf(call) == Kind::Tensor && subjectOf(call).dtype() == DType::Bool)
        throw PythonError("RuntimeError", "torch has no {} for bools; convert them first", call.name());
    return extremePlaces(orderedReduction(call), call.name() == "argmax");
}

Object testTruth(Call& call) {
    const Reduction reduction = Reduction::of(call);
    const Value& input = reduction.input;
    const bool any = call.name() == "any";
    Reduction flags = reduction;
    flags.input.array = cast(input.array, DType::Bool);
    const Array truths = reduction.rowLength() == 0 ? Array::filled(any ? 0 : 1, reduction.keptShape(), DType::Bool)
                                                    : extremeValues(flags, any);
    const bool staysBytes = input.kind == Kind::Tensor && input.dtype() == DType::UInt8;
    Value result = reduction.result(staysBytes ? cast(truths, DType::UInt8) : truths);
    result.meaning.restart(1);
    return result;
}

} // namespace

void addExtremes(Library& library) {
    library.addForArrays({
        .title = "max",
        .spellings = spelt({.numpy = "min max amin amax",
                            .ndarray = "min max",
                            .torch = "min max amin amax",
                            .tensor = "min max amin amax"}),
        .parameters = {{"array"}, {"axis", None{}, "dim"}, {"keepdims", false, "keepdim"}},
        .summary = "Finds the smallest or largest value, of all or along axes. One NaN makes it NaN.",
        .effect = {Motion::Measures},
        .run = findExtreme,
    });
    library.addForArrays({
        .title = "argmax",
        .spellings = speltAlike("argmax argmin"),
        .parameters = {{"array"}, {"axis", None{}, "dim"}, {"keepdims", false, "keepdim"}},
        .summary = "Finds where the largest or smallest value lies, as to turn scores into class ids.",
        .effect = {Motion::Measures, Change::Remap},
        .run = findPlaceOfExtreme,
    });
    library.addForArrays({
        .title = "any",
        .spellings = speltAlike("any all"),
        .parameters = {{"array"}, {"axis", None{}, "dim"}, {"keepdims", false, "keepdim"}},
        .summary = "Tells whether any or all of the values are other than zero.",
        .effect = {Motion::Measures},
        .run = testTruth,
    });
}

} // namespace rangelens
