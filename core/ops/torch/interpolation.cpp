#include "core/ops/torch/interpolation.h"

#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/array/rearrange.h"
#include "core/ops/torch/interpolation_weights.h"
#include "core/ops/torch/planes.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

constexpr std::array<std::string_view, 8> interpolationNames = {"nearest", "nearest-exact", "bilinear", "bicubic",
                                                                "lanczos", "box",           "hamming",  "area"};

/// torch has a second nearest kernel, which rounds differently, for small results and for many interleaved channels.
bool usesDirectNearestKernel(const Value& tensor, Index height, Index width) {
    const int channel = tensor.ndim() - 3;
    if (height + width <= 128)
        return true;
    if (channel < 0 || tensor.array.dim(channel) <= 3)
        return false;
    std::vector<int> channelsLast;
    channelsLast.reserve(tensor.shape().size());
    for (int axis = 0; axis < tensor.ndim(); ++axis)
        channelsLast.push_back(axis < channel ? axis : axis == channel + 2 ? channel : axis + 1);
    return tensor.pythonLayout.permuted(channelsLast).isContiguous();
}

template <class Real>
Index generalNearestPosition(Index i, Real step, bool exact) {
    const auto index = static_cast<Real>(i);
    const double centred = std::max<Real>(std::fma(step, index + Real{0.5}, Real{-0.5}), 0) + 0.5;
    return static_cast<Index>(static_cast<float>(exact ? centred : step * index));
}

Array nearestAlong(const Array& array, int axis, Stretch stretch, bool exact, bool direct) {
    const Index length = array.dim(axis);
    const double step = samplingStep(length, stretch, false);
    checkAllocation(DType::Int64, {stretch.size});
    std::vector<Index> positions(stretch.size);
    for (Index i = 0; i < stretch.size; ++i) {
        if (direct && !exact && (stretch.size == length || stretch.size == 2 * length))
            positions[i] = i * length / stretch.size;
        else if (direct)
            positions[i] = static_cast<Index>((static_cast<float>(i) + (exact ? 0.5F : 0)) * static_cast<float>(step));
        else if (array.dtype() == DType::Float64)
            positions[i] = generalNearestPosition(i, step, exact);
        else
            positions[i] = generalNearestPosition(i, static_cast<float>(step), exact);
        positions[i] = std::min(positions[i], length - 1);
    }
    return take(array, axis, positions);
}

/// Writes the rows `wanted` of the result. `rows` starts at the input's row `origin`.
template <class Real>
RANGELENS_VECTORISED void blendRows(const Real* rows, Index origin, Index width, const ResampleWeights& weights,
                                    Range wanted, Real* __restrict out) {
    for (Index i = wanted.start; i < wanted.start + wanted.count; ++i, out += width) {
        const Real* row = rows + (weights.first[i] - origin) * width;
        const double* coefficients = &weights.coefficients[i * weights.stride];
        const auto leading = static_cast<Real>(coefficients[0]);
        for (Index x = 0; x < width; ++x)
            out[x] = row[x] * leading;
        for (Index tap = 1; tap < weights.count[i]; ++tap) {
            const auto weight = static_cast<Real>(coefficients[tap]);
            for (Index x = 0; x < width; ++x)
                out[x] = std::fma(row[tap * width + x], weight, out[x]);
        }
    }
}

constexpr Index rowsAtOnce = 8;

/// Blends along several rows at once, since each sum has to wait for its own previous term.
template <class Real>
RANGELENS_VECTORISED void blendAlongRows(std::array<const Real*, rowsAtOnce> rows, const ResampleWeights& weights,
                                         std::array<Real*, rowsAtOnce> out) {
    for (Index x = 0; x < weights.size(); ++x) {
        const double* coefficients = &weights.coefficients[x * weights.stride];
        const Index first = weights.first[x];
        std::array<Real, rowsAtOnce> sums{};
#pragma GCC unroll 8
        for (Index row = 0; row < rowsAtOnce; ++row)
            sums[row] = rows[row][first] * static_cast<Real>(coefficients[0]);
        for (Index tap = 1; tap < weights.count[x]; ++tap) {
#pragma GCC unroll 8
            for (Index row = 0; row < rowsAtOnce; ++row)
                sums[row] = std::fma(rows[row][first + tap], static_cast<Real>(coefficients[tap]), sums[row]);
        }
#pragma GCC unroll 8
        for (Index row = 0; row < rowsAtOnce; ++row)
            out[row][x] = sums[row];
    }
}

template <class Real>
void blendStrip(const Array& plane, const ResampleWeights& down, const ResampleWeights& across, Range wanted,
                Real* out) {
    const Index top = down.first[wanted.start];
    const Index last = wanted.start + wanted.count - 1;
    const Index height = down.first[last] + down.count[last] - top;
    // Without antialiasing, shrinking skips most rows.
    std::vector<Index> read;
    for (Index i = wanted.start; i <= last; ++i)
        for (Index row = down.first[i] - top; row < down.first[i] - top + down.count[i]; ++row)
            if (read.empty() || row > read.back())
                read.push_back(row);
    const Array strip = cast(plane.sliced(0, {top, height}), dtypeOf<Real>).contiguous();
    const ArrayBuilder narrow(dtypeOf<Real>, {height, across.size()});
    for (std::size_t start = 0; start < read.size(); start += rowsAtOnce) {
        std::array<const Real*, rowsAtOnce> rows{};
        std::array<Real*, rowsAtOnce> targets{};
        for (std::size_t i = 0; i < rowsAtOnce; ++i) {
            const Index row = read[std::min(start + i, read.size() - 1)];
            rows[i] = strip.data<Real>() + row * strip.dim(1);
            targets[i] = narrow.data<Real>() + row * across.size();
        }
        blendAlongRows(rows, across, targets);
    }
    blendRows(narrow.data<Real>(), top, across.size(), down, wanted, out);
}

/// Works in strips, so that a large image is never held as floats.
template <class Real>
Array blendFloats(const Array& array, const Shape& shape, const ResampleWeights& down, const ResampleWeights& across) {
    ArrayBuilder result(dtypeOf<Real>, shape);
    constexpr Index inputRows = 160;
    const Index rows = std::max<Index>(inputRows * down.size() / array.dim(-2), 8);
    const Index strips = (down.size() + rows - 1) / rows;
    const Index planes = planeCount(array);
    parallelFor(planes * strips, 1, [&](Index begin, Index end) {
        for (Index job = begin; job < end; ++job) {
            const Index plane = job % planes;
            const Index top = job / planes * rows;
            blendStrip(planeOf(array, plane), down, across, {top, std::min(rows, down.size() - top)},
                       result.data<Real>() + (plane * down.size() + top) * across.size());
        }
    });
    return std::move(result).finish();
}

Array blendBytesAlong(const Array& bytes, int axis, Stretch stretch, const Resampling& how) {
    if (bytes.dim(axis) == stretch.size)
        return bytes;
    const ResampleWeights weights = torchWeights(bytes.dim(axis), stretch, how, DType::Float64);
    return resampleBytes(bytes, axis, weights, fixedPointBits(weights));
}

Array interpolatedValues(const Value& tensor, const Shape& shape, Stretch height, Stretch width,
                         const Resampling& how) {
    const Array& array = tensor.array;
    const int down = array.ndim() - 2;
    if (isNearest(how.mode)) {
        const bool exact = how.mode == Interpolation::NearestExact;
        const bool direct = usesDirectNearestKernel(tensor, height.size, width.size);
        return nearestAlong(nearestAlong(array, down, height, exact, direct), down + 1, width, exact, direct);
    }
    if (how.keepsBytes && array.dtype() == DType::UInt8)
        return blendBytesAlong(blendBytesAlong(array, down + 1, width, how), down, height, how);
    const DType dtype = array.dtype() == DType::Float64 ? DType::Float64 : DType::Float32;
    checkAllocation(dtype, shape);
    const ResampleWeights rows = torchWeights(array.dim(-2), height, how, dtype);
    const ResampleWeights columns = torchWeights(array.dim(-1), width, how, dtype);
    return dtype == DType::Float64 ? blendFloats<double>(array, shape, rows, columns)
                                   : blendFloats<float>(array, shape, rows, columns);
}

} // namespace

std::optional<Interpolation> interpolationNamed(std::string_view name) {
    const auto* found = std::ranges::find(interpolationNames, name);
    if (found == interpolationNames.end())
        return std::nullopt;
    return static_cast<Interpolation>(found - interpolationNames.begin());
}

std::string_view nameOf(Interpolation mode) {
    return interpolationNames.at(static_cast<std::size_t>(mode));
}

Value interpolated(const Value& tensor, Stretch height, Stretch width, const Resampling& how) {
    if (how.mode == Interpolation::Lanczos && !how.antialias)
        throw PythonError("ValueError", "lanczos works on a tensor only with antialias=True, and not in v1");
    if (how.mode == Interpolation::Box || how.mode == Interpolation::Hamming)
        throw PythonError("NotImplementedError", "{} works only on PIL images, not on tensors", nameOf(how.mode));
    const Shape shape = withPlaneSize(tensor.shape(), height.size, width.size);
    if (std::min({height.size, width.size, tensor.array.dim(-2), tensor.array.dim(-1)}) <= 0)
        throw PythonError("RuntimeError", "cannot resize {} to {}: every size must be above 0", toText(tensor.shape()),
                          toText(shape));
    checkShape(shape);

    Value result = tensor.withValues(interpolatedValues(tensor, shape, height, width, how));
    int axis = tensor.ndim() - 2;
    for (const Stretch& stretch : {height, width}) {
        const double step = samplingStep(tensor.array.dim(axis), stretch, how.alignCorners);
        result.meaning.remap(axis++, how.alignCorners ? 0.5 - step / 2 : 0, step);
    }
    return settledAfterResizing(std::move(result));
}

} // namespace rangelens
