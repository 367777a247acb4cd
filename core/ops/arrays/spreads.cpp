#include "core/array/pointwise.h"
#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/sums.h"

#include <array>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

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

RANGELENS_VECTORISED double squaresAround(double mean, const float* values, Index count) {
    constexpr Index lanes = 16;
    std::array<double, lanes> sums{};
    Index i = 0;
    for (; i + lanes <= count; i += lanes)
        for (Index lane = 0; lane < lanes; ++lane)
            sums[lane] += (values[i + lane] - mean) * (values[i + lane] - mean);
    for (; i < count; ++i)
        sums[0] += (values[i] - mean) * (values[i] - mean);
    return std::reduce(sums.begin(), sums.end());
}

/// Two numbers between which the squared deviations of all values add up, in whatever order.
Array boundsOfSquaredDeviations(const Reduction& reduction, double mean) {
    const Scan scan(reduction.input.array);
    std::vector<long double> parts(scan.parts());
    scan.run(DType::Float32, [&](Index part, const void* run, Index count) {
        parts[part] += squaresAround(mean, static_cast<const float*>(run), count);
    });
    const auto sum = static_cast<double>(std::reduce(parts.begin(), parts.end()));
    // No term is negative, so each addition, torch's or ours, is off by at most half a last bit of the total.
    const double error = 1.01 * 0x1p-53 * static_cast<double>(reduction.rowLength() + 8192) * sum;
    return Array::of(std::array{sum - error, sum + error}, {2});
}

/// torch works in double, whatever the dtype. `Real` holds the values. Without `mean` it keeps a running one.
template <class Real>
Array torchSquaredDeviations(const Reduction& reduction, std::optional<double> wholeMean) {
    const Array array = cast(reduction.input.array, dtypeOf<Real>);
    if (!wholeMean)
        return reduceRows<Real>(reduction, array, [](std::span<const Real> row, Index) { return runningSquares(row); });
    const double mean = *wholeMean;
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
    const auto spreadOf = [&](const Array& squares) {
        const Array variance = combine(Binary::Divide, squares, degreesOfFreedom(reduction, correction));
        return cast(call.name() == "std" ? apply(Unary::Sqrt, variance) : variance, dtype);
    };
    std::optional<double> mean;
    if (elementCount(reduction.keptShape()) == 1 && !isHalfPrecision(dtype))
        mean = meanIn(reduction, dtype).toDoubles().front();
    // torch's order of adding is slow, and it rarely shows once the result is rounded to float32.
    if (dtype == DType::Float32 && mean)
        if (const std::vector<double> ends = spreadOf(boundsOfSquaredDeviations(reduction, *mean)).toDoubles();
            ends.front() == ends.back())
            return spreadResult(reduction, Array::filled(ends.front(), reduction.keptShape(), dtype));
    return spreadResult(reduction, spreadOf(dtype == DType::Float64 ? torchSquaredDeviations<double>(reduction, mean)
                                                                    : torchSquaredDeviations<float>(reduction, mean)));
}

} // namespace

void addSpreads(Library& library) {
    library.addForArrays({
        .title = "np.std",
        .spellings = spelt({.numpy = "std var", .ndarray = "std var"}),
        .parameters =
            {{"array"}, {"axis", None{}}, {"dtype", None{}}, {"out", None{}}, {"ddof", 0}, {"keepdims", false}},
        .summary = "Measures how far the values spread, dividing by n.",
        .effect = {Motion::Measures},
        .run = numpySpread,
    });
    library.addForArrays({
        .title = "torch.std",
        .spellings = spelt({.torch = "std var", .tensor = "std var"}),
        .parameters = {{"tensor"},
                       {"dim", None{}, "axis"},
                       {"unbiased", true},
                       {"keepdim", false, "keepdims"},
                       {"correction", None{}}},
        .summary = "Measures how far floats spread, dividing by n - 1.",
        .effect = {Motion::Measures},
        .run = torchSpread,
    });
}

} // namespace rangelens
