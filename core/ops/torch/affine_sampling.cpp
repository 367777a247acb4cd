#include "core/ops/torch/affine_sampling.h"

#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/array/parallel.h"
#include "core/ops/torch/planes.h"

#include <array>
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

constexpr Index tileWidth = 256;

/// Where a piece of an output row reads, which is the same in every plane: the nearest pixel, or the four around it.
template <class Real>
struct Taps {
    /// 0 where the pixel lies outside.
    std::array<std::array<std::int32_t, tileWidth>, 4> offsets;
    std::array<std::array<Real, tileWidth>, 4> inside;
    std::array<std::array<Real, tileWidth>, 4> weights;
};

template <class Real>
RANGELENS_VECTORISED void findTaps(const AffineSampling& how, int width, int height, Index row, Range columns,
                                   Taps<Real>& __restrict taps) {
    const PixelMap& map = how.matrix;
    const GridAxis<Real> across(map.xx, map.xy, map.x0, width);
    const GridAxis<Real> down(map.yx, map.yy, map.y0, height);
    const Real fromMiddle = static_cast<Real>(2 * row + 1 - how.height) / 2;
    const auto first = static_cast<double>(2 * columns.start + 1 - how.width);
    const auto count = static_cast<int>(columns.count);
    const auto set = [&](int tap, int i, Real x, Real y) {
        const bool holds = (x >= 0) & (y >= 0) & (x < static_cast<Real>(width)) & (y < static_cast<Real>(height));
        taps.offsets[tap][i] = static_cast<int>(holds ? y : 0) * width + static_cast<int>(holds ? x : 0);
        taps.inside[tap][i] = holds ? 1 : 0;
    };
    const auto fromCentre = [&](int i) { return static_cast<Real>(first + 2 * i) / 2; };
    if (!how.bilinear) {
        for (int i = 0; i < count; ++i)
            set(0, i, std::nearbyint(across.at(fromCentre(i), fromMiddle)),
                std::nearbyint(down.at(fromCentre(i), fromMiddle)));
        return;
    }
    for (int i = 0; i < count; ++i) {
        const Real x = across.at(fromCentre(i), fromMiddle);
        const Real y = down.at(fromCentre(i), fromMiddle);
        const Real left = std::floor(x);
        const Real top = std::floor(y);
#pragma GCC unroll 4
        for (int tap = 0; tap < 4; ++tap) {
            set(tap, i, tap % 2 == 0 ? left : left + 1, tap < 2 ? top : top + 1);
            taps.weights[tap][i] = (tap < 2 ? 1 - (y - top) : y - top) * (tap % 2 == 0 ? 1 - (x - left) : x - left);
        }
    }
}

template <class Real>
RANGELENS_VECTORISED void readTaps(const Real* plane, const Taps<Real>& taps, const AffineSampling& how, Real fill,
                                   Real* __restrict out, Index count) {
    const auto read = [&](int tap, Index i, Real outside) {
        const Real value = plane[taps.offsets[tap][i]];
        return taps.inside[tap][i] != 0 ? value : outside;
    };
    const auto blend = [&](Index i, const auto& valueOf) {
        const Real north = std::fma(valueOf(1), taps.weights[1][i], valueOf(0) * taps.weights[0][i]);
        return std::fma(valueOf(3), taps.weights[3][i], std::fma(valueOf(2), taps.weights[2][i], north));
    };
    if (!how.bilinear) {
        for (Index i = 0; i < count; ++i)
            out[i] = read(0, i, fill);
        return;
    }
    for (Index i = 0; i < count; ++i)
        out[i] = blend(i, [&](int tap) { return read(tap, i, 0); });
    const bool isV1 = how.api == Api::V1;
    for (Index i = 0, filled = how.fill.empty() ? 0 : count; i < filled; ++i) {
        const Real cover = blend(i, [&](int tap) { return taps.inside[tap][i]; });
        out[i] = isV1 ? out[i] * cover + (1 - cover) * fill : (out[i] - fill) * cover + fill;
    }
}

/// Works in tiles, since a slanted row crosses too many rows of the input to keep them in the cache.
template <class Real>
Array sampledPlanes(const Array& array, const AffineSampling& how) {
    ArrayBuilder result(dtypeOf<Real>, withPlaneSize(array.shape(), how.height, how.width));
    const Array values = cast(array, dtypeOf<Real>).contiguous();
    const auto height = static_cast<int>(array.dim(-2));
    const auto width = static_cast<int>(array.dim(-1));
    const Index planes = planeCount(array);
    parallelFor(how.height, 64, [&](Index begin, Index end) {
        const auto taps = std::make_unique<Taps<Real>>();
        for (Index left = 0; left < how.width; left += tileWidth) {
            const Range columns{left, std::min(tileWidth, how.width - left)};
            for (Index row = begin; row < end; ++row) {
                findTaps(how, width, height, row, columns, *taps);
                for (Index plane = 0; plane < planes; ++plane)
                    readTaps(values.data<Real>() + plane * height * width, *taps, how,
                             static_cast<Real>(how.fill.empty() ? 0 : how.fill[plane % std::ssize(how.fill)]),
                             result.data<Real>() + (plane * how.height + row) * how.width + left, columns.count);
            }
        }
    });
    return std::move(result).finish();
}

} // namespace

Array sampledAffinely(const Array& array, const AffineSampling& how) {
    return array.dtype() == DType::Float64 ? sampledPlanes<double>(array, how) : sampledPlanes<float>(array, how);
}

} // namespace rangelens
