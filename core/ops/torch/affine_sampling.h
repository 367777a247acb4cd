#pragma once

#include "core/ops/operation.h"

namespace rangelens {

struct AffineSampling {
    /// From the result to the input, both measured from their centres.
    PixelMap matrix;
    Index height = 0;
    Index width = 0;
    bool bilinear = false;
    /// One number, or one per channel. With none, what lies outside counts as 0.
    std::vector<double> fill = {};
    /// Each mixes in the fill with its own rounding.
    Api api = Api::V1;
};

/// `grid_sample` along an affine grid, over the last two axes. The result is float32 unless the input is float64.
Array sampledAffinely(const Array& array, const AffineSampling& how);

} // namespace rangelens
