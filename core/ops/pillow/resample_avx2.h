#pragma once

#include "core/ops/pillow/resample.h"

namespace rangelens {

/// A dense array as `outer` x `length` x `inner`, to be resampled along the middle.
struct ResamplePass {
    Index outer = 1;
    Index length = 1;
    Index inner = 1;
};

/// The 8-bit pass, with `coefficients` in fixed point. Gives false, having done nothing, on a processor without AVX2.
/// It reads into the slack that follows an array's memory.
bool resampleWithAvx2(const std::uint8_t* in, std::uint8_t* out, ResamplePass pass, const ResampleWeights& weights,
                      const std::vector<std::int32_t>& coefficients, int precision);

} // namespace rangelens
