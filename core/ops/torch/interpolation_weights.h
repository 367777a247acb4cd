#pragma once

#include "core/ops/pillow/resample.h"
#include "core/ops/torch/interpolation.h"

namespace rangelens {

/// How far the input moves for each position of the output.
double samplingStep(Index length, Stretch stretch, bool alignCorners);
/// torch's weights along one axis, with the rounding of `precision`, which is float32 or float64.
ResampleWeights torchWeights(Index length, Stretch stretch, const Resampling& how, DType precision);
/// The most bits after the point with which every weight fits an int16.
int fixedPointBits(const ResampleWeights& weights);

} // namespace rangelens
