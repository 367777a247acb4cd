#include "core/ops/arrays/sums.h"

#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/dtypes.h"

#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

template <class T>
RANGELENS_VECTORISED std::uint64_t wrappingSum(const T* values, Index count) {
    return std::accumulate(values, values + count, std::uint64_t{0});
}

template <class T>
Array integerSumAs(const Reduction& reduction) {
    const Array& array = reduction.input.array;
    if (!reduction.foldsAll() || array.size() == 0)
        return reduceRows<T>(reduction, cast(array, dtypeOf<T>),
                             [](std::span<const T> row, Index) { return wrappingSum(row.data(), std::ssize(row)); });
    const Scan scan(array);
    std::vector<std::uint64_t> parts(scan.parts());
    scan.run(dtypeOf<T>, [&](Index part, const void* run, Index count) {
        parts[part] += wrappingSum(static_cast<const T*>(run), count);
    });
    const auto total = static_cast<std::int64_t>(wrappingSum(parts.data(), std::ssize(parts)));
    return Array::ofIntegers({&total, 1}, reduction.keptShape(), DType::UInt64);
}

/// Exact, so the order of adding does not matter. It wraps at 64 bits.
Array integerSum(const Reduction& reduction) {
    constexpr Index fewValues = 8;
    if (std::optional<Array> sums = reduction.foldedInTurn(Binary::Add, {}, DType::UInt64, fewValues))
        return *std::move(sums);
    const DType dtype = reduction.input.dtype();
    return dtype <= DType::UInt8    ? integerSumAs<std::uint8_t>(reduction)
           : dtype == DType::UInt16 ? integerSumAs<std::uint16_t>(reduction)
                                    : integerSumAs<std::uint64_t>(reduction);
}

Object sumArray(Call& call) {
    const Reduction reduction = Reduction::of(call);
    const DType own = reduction.input.dtype();
    const bool staysUnsigned = reduction.input.kind == Kind::NdArray && isInteger(own) && !isSigned(own);
    const DType dtype = dtypeArgument(call).value_or(isFloat(own) ? own : staysUnsigned ? DType::UInt64 : DType::Int64);
    Value result = reduction.result(sumIn(reduction, dtype));
    result.meaning.rescale(reduction.rowLength() == 1 ? 1 : std::nan(""));
    return result;
}

Object meanOfArray(Call& call) {
    const DType dtype = meanType(call, subjectOf(call));
    const Reduction reduction = Reduction::of(call);
    const bool widens = isHalfPrecision(dtype) && (reduction.input.kind == Kind::Tensor || !dtypeArgument(call));
    return reduction.result(cast(meanIn(reduction, widens ? DType::Float32 : dtype), dtype));
}

} // namespace

Array sumIn(const Reduction& reduction, DType dtype) {
    const Value& input = reduction.input;
    if (isFloat(input.dtype()) && !isFloat(dtype))
        throw Unsupported("a sum of floats as {} is not supported", nameOf(dtype));
    if (!isFloat(dtype) || reduction.rowLength() == 0)
        return cast(integerSum(reduction), dtype);
    if (dtype == DType::Float64 && input.dtype() <= DType::Int16)
        return cast(cast(integerSum(reduction), DType::Int64), dtype);
    // So few values do not fill a vector, and both libraries add them one after another.
    const Index sequential = isHalfPrecision(dtype) ? 0 : input.kind == Kind::Tensor ? 3 : 7;
    if (std::optional<Array> sums = reduction.foldedInTurn(Binary::Add, 0, dtype, sequential))
        return *std::move(sums);
    return input.kind == Kind::Tensor ? torchSum(reduction, dtype) : numpySum(reduction, dtype);
}

Array dividedBy(const Array& sums, double count, Kind kind) {
    if (kind == Kind::Tensor)
        return combine(Binary::Divide, sums, count);
    return castRoundingOnce(combine(Binary::Divide, cast(sums, DType::Float64), count), sums.dtype());
}

Array meanIn(const Reduction& reduction, DType dtype) {
    return dividedBy(sumIn(reduction, dtype), static_cast<double>(reduction.rowLength()), reduction.input.kind);
}

DType meanType(const Call& call, const Value& input) {
    const DType given = dtypeArgument(call).value_or(input.dtype());
    if (isFloat(given))
        return given;
    if (input.kind == Kind::Tensor)
        throw PythonError("RuntimeError", "torch has no {} for {}; call .float() first", call.name(), nameOf(given));
    if (dtypeArgument(call))
        throw Unsupported("`{}` as {} is not supported", call.name(), nameOf(given));
    return DType::Float64;
}

void addSums(Library& library) {
    library.addForArrays({
        .title = "np.sum",
        .spellings = spelt({.numpy = "sum", .ndarray = "sum"}),
        .parameters = {{"array"}, {"axis", None{}}, {"dtype", None{}}, {"out", None{}}, {"keepdims", false}},
        .summary = "Adds the values up, all or along axes.",
        .effect = {Motion::Measures},
        .run = sumArray,
    });
    library.addForArrays({
        .title = "torch.sum",
        .spellings = spelt({.torch = "sum", .tensor = "sum"}),
        .parameters = {{"tensor"}, {"dim", None{}, "axis"}, {"keepdim", false, "keepdims"}, {"dtype", None{}}},
        .summary = "Adds the values up, all or along axes.",
        .effect = {Motion::Measures},
        .run = sumArray,
    });
    library.addForArrays({
        .title = "np.mean",
        .spellings = spelt({.numpy = "mean", .ndarray = "mean"}),
        .parameters = {{"array"}, {"axis", None{}}, {"dtype", None{}}, {"out", None{}}, {"keepdims", false}},
        .summary = "Averages the values, all or along axes. Integers give float64.",
        .effect = {Motion::Measures},
        .run = meanOfArray,
    });
    library.addForArrays({
        .title = "torch.mean",
        .spellings = spelt({.torch = "mean", .tensor = "mean"}),
        .parameters = {{"tensor"}, {"dim", None{}, "axis"}, {"keepdim", false, "keepdims"}, {"dtype", None{}}},
        .summary = "Averages floats, all or along axes.",
        .effect = {Motion::Measures},
        .run = meanOfArray,
    });
}

} // namespace rangelens
