#include "core/ops/torch/affine_sampling.h"

#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/ops/torch/planes.h"

#include <cmath>

namespace rangelens {
namespace {

/// One coordinate of the input. torch goes through -1..1 and back, and the rounding on the way decides ties.
template <class Real>
class GridAxis {
public:
    GridAxis(double perColumn, double perRow, double shift, Index length)
        : half_(static_cast<Real>(length) / 2),
          perColumn_(static_cast<Real>(perColumn) / half_),
          perRow_(static_cast<Real>(perRow) / half_),
          shift_(static_cast<Real>(shift) / half_) {}

    Real at(Real x, Real y) const { return std::fma(x * perColumn_ + y * perRow_ + shift_ + 1, half_, Real{-0.5}); }

private:
    Real half_, perColumn_, perRow_, shift_;
};

template <class Real>
struct SampledPlane {
    const Real* values;
    Index height, width;
    Real fill;

    bool holds(Real x, Real y) const {
        return x >= 0 && y >= 0 && x < static_cast<Real>(width) && y < static_cast<Real>(height);
    }
    Real at(Real x, Real y, Real outside) const {
        return holds(x, y) ? values[static_cast<Index>(y) * width + static_cast<Index>(x)] : outside;
    }
};

template <class Real>
inline Real bilinearSample(const SampledPlane<Real>& plane, Real x, Real y, const AffineSampling& how) {
    const Real left = std::floor(x);
    const Real top = std::floor(y);
    const Real east = x - left;
    const Real south = y - top;
    const auto blend = [&](const auto& read) {
        Real sum = std::fma(read(left + 1, top), (1 - south) * east, read(left, top) * ((1 - south) * (1 - east)));
        sum = std::fma(read(left, top + 1), south * (1 - east), sum);
        return std::fma(read(left + 1, top + 1), south * east, sum);
    };
    const Real value = blend([&](Real column, Real row) { return plane.at(column, row, 0); });
    if (how.fill.empty())
        return value;
    const Real cover = blend([&](Real column, Real row) { return static_cast<Real>(plane.holds(column, row)); });
    return how.api == Api::V1 ? value * cover + (1 - cover) * plane.fill : (value - plane.fill) * cover + plane.fill;
}

template <class Real>
RANGELENS_VECTORISED void sampleRow(const SampledPlane<Real>& plane, Index row, const AffineSampling& how, Real* out) {
    const PixelMap& map = how.matrix;
    const GridAxis<Real> across(map.xx, map.xy, map.x0, plane.width);
    const GridAxis<Real> down(map.yx, map.yy, map.y0, plane.height);
    const Real fromMiddle = static_cast<Real>(2 * row + 1 - how.height) / 2;
    for (Index column = 0; column < how.width; ++column) {
        const Real fromCentre = static_cast<Real>(2 * column + 1 - how.width) / 2;
        const Real x = across.at(fromCentre, fromMiddle);
        const Real y = down.at(fromCentre, fromMiddle);
        out[column] = how.bilinear ? bilinearSample(plane, x, y, how)
                                   : plane.at(std::nearbyint(x), std::nearbyint(y), plane.fill);
    }
}

template <class Real>
Array sampledPlanes(const Array& array, const AffineSampling& how) {
    ArrayBuilder result(dtypeOf<Real>, withPlaneSize(array.shape(), how.height, how.width));
    for (Index index = 0; index < planeCount(array); ++index) {
        const Array values = cast(planeOf(array, index), dtypeOf<Real>).contiguous();
        const double fill = how.fill.empty() ? 0 : how.fill[index % std::ssize(how.fill)];
        const SampledPlane<Real> plane{values.data<Real>(), array.dim(-2), array.dim(-1), static_cast<Real>(fill)};
        parallelFor(how.height, 64, [&](Index begin, Index end) {
            for (Index row = begin; row < end; ++row)
                sampleRow(plane, row, how, result.data<Real>() + (index * how.height + row) * how.width);
        });
    }
    return std::move(result).finish();
}

} // namespace

Array sampledAffinely(const Array& array, const AffineSampling& how) {
    return array.dtype() == DType::Float64 ? sampledPlanes<double>(array, how) : sampledPlanes<float>(array, how);
}

} // namespace rangelens
