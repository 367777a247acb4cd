#include "core/array/pointwise.h"
#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/reduction.h"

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

/// NumPy divides in float64, whatever the sum's dtype.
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

Value spreadResult(const Reduction& reduction, Array values) {
    Value result = reduction.result(std::move(values));
    result.meaning.rescale(std::nan(""));
    return result;
}

double degreesOfFreedom(const Reduction& reduction, double correction) {
    return std::max(static_cast<double>(reduction.rowLength()) - correction, 0.0);
}

Array squaredDeviations(const Array& values, const Array& mean, DType dtype) {
    const auto square = [](auto value, auto centre) { return (value - centre) * (value - centre); };
    if (isHalfPrecision(dtype))
        return simplePower(combine(Binary::Subtract, values, mean, dtype), 2).value();
    return dtype == DType::Float32 ? mapEach<float>(values, mean, square) : mapEach<double>(values, mean, square);
}

Object numpySpread(Call& call) {
    const Reduction reduction = Reduction::of(call);
    const Value& input = reduction.input;
    const DType dtype = meanType(call, input);
    const Array mean = meanIn(reduction, dtype);
    Reduction squares = reduction;
    squares.input = input.withValues(squaredDeviations(input.array, mean, numpyPromoted(input.dtype(), dtype)));
    const Array variance =
        dividedBy(sumIn(squares, dtype), degreesOfFreedom(reduction, call["ddof"].toNumber()), input.kind);
    return spreadResult(reduction, call.name() == "std" ? apply(Unary::Sqrt, variance) : variance);
}

/// The sum of squared deviations, by Welford's running update.
template <class Real>
double runningSquares(std::span<const Real> values) {
    double mean = 0;
    double squares = 0;
    Index count = 0;
    for (const double value : values) {
        const double step = value - mean;
        mean += step / static_cast<double>(++count);
        squares = std::fma(step, value - mean, squares);
    }
    return squares;
}

/// torch works in double, whatever the dtype. `Real` holds the values.
template <class Real>
Array torchSquaredDeviations(const Reduction& reduction) {
    const Array array = cast(reduction.input.array, dtypeOf<Real>);
    if (elementCount(reduction.keptShape()) != 1 || isHalfPrecision(reduction.input.dtype()))
        return reduceRows<Real>(reduction, array, [](std::span<const Real> row, Index) { return runningSquares(row); });
    const double mean = meanIn(reduction, array.dtype()).toDoubles().front();
    // The two innermost loops have a sum of their own.
    const Shape loops = reduction.input.pythonLayout.permuted(reduction.rowOrder()).merged().shape;
    const auto block =
        static_cast<std::size_t>(elementCount({loops.end() - std::min<Index>(2, std::ssize(loops)), loops.end()}));
    return reduceRows<Real>(reduction, array, [=](std::span<const Real> row, Index) {
        double total = 0;
        for (; !row.empty(); row = row.subspan(block))
            total += std::accumulate(row.begin(), row.first(block).end(), 0.0,
                                     [=](double sum, double value) { return sum + (value - mean) * (value - mean); });
        return total;
    });
}

Object torchSpread(Call& call) {
    if (call["axis"].is<bool>())
        throw Unsupported("`{}` with a bool for its axis is not supported; write `unbiased=`", call.name());
    const DType dtype = meanType(call, subjectOf(call));
    const Reduction reduction = Reduction::of(call);
    const double correction = call[call["correction"].isNone() ? "unbiased" : "correction"].toNumber();
    const Array squares =
        dtype == DType::Float64 ? torchSquaredDeviations<double>(reduction) : torchSquaredDeviations<float>(reduction);
    const Array variance = combine(Binary::Divide, squares, degreesOfFreedom(reduction, correction));
    return spreadResult(reduction, cast(call.name() == "std" ? apply(Unary::Sqrt, variance) : variance, dtype));
}

} // namespace

void addSums(Library& library) {
    addArrayOperation(
        library,
        {
            .title = "np.sum",
            .spellings = spelt({.numpy = "sum", .ndarray = "sum"}),
            .parameters = {{"array"}, {"axis", None{}}, {"dtype", None{}}, {"out", None{}}, {"keepdims", false}},
            .summary = "Adds the values up, all or along axes.",
            .motion = Motion::Measures,
            .run = sumArray,
        });
    addArrayOperation(
        library,
        {
            .title = "torch.sum",
            .spellings = spelt({.torch = "sum", .tensor = "sum"}),
            .parameters = {{"tensor"}, {"dim", None{}, "axis"}, {"keepdim", false, "keepdims"}, {"dtype", None{}}},
            .summary = "Adds the values up, all or along axes.",
            .motion = Motion::Measures,
            .run = sumArray,
        });
    addArrayOperation(
        library,
        {
            .title = "np.mean",
            .spellings = spelt({.numpy = "mean", .ndarray = "mean"}),
            .parameters = {{"array"}, {"axis", None{}}, {"dtype", None{}}, {"out", None{}}, {"keepdims", false}},
            .summary = "Averages the values, all or along axes. Integers give float64.",
            .motion = Motion::Measures,
            .run = meanOfArray,
        });
    addArrayOperation(
        library,
        {
            .title = "torch.mean",
            .spellings = spelt({.torch = "mean", .tensor = "mean"}),
            .parameters = {{"tensor"}, {"dim", None{}, "axis"}, {"keepdim", false, "keepdims"}, {"dtype", None{}}},
            .summary = "Averages floats, all or along axes.",
            .motion = Motion::Measures,
            .run = meanOfArray,
        });
    addArrayOperation(
        library,
        {
            .title = "np.std",
            .spellings = spelt({.numpy = "std var", .ndarray = "std var"}),
            .parameters =
                {{"array"}, {"axis", None{}}, {"dtype", None{}}, {"out", None{}}, {"ddof", 0}, {"keepdims", false}},
            .summary = "Measures how far the values spread, dividing by n.",
            .motion = Motion::Measures,
            .run = numpySpread,
        });
    addArrayOperation(library, {
                                   .title = "torch.std",
                                   .spellings = spelt({.torch = "std var", .tensor = "std var"}),
                                   .parameters = {{"tensor"},
                                                  {"dim", None{}, "axis"},
                                                  {"unbiased", true},
                                                  {"keepdim", false, "keepdims"},
                                                  {"correction", None{}}},
                                   .summary = "Measures how far floats spread, dividing by n - 1.",
                                   .motion = Motion::Measures,
                                   .run = torchSpread,
                               });
}

} // namespace rangelens
