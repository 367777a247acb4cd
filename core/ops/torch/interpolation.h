#pragma once

#include "core/array/value.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace rangelens {

/// The modes of `interpolate`, and the two more that torchvision has for PIL images.
enum class Interpolation : std::uint8_t { Nearest, NearestExact, Bilinear, Bicubic, Lanczos, Box, Hamming, Area };

/// As torch spells it: "nearest-exact".
std::optional<Interpolation> interpolationNamed(std::string_view name);
std::string_view nameOf(Interpolation mode);

constexpr bool isNearest(Interpolation mode) {
    return mode <= Interpolation::NearestExact;
}

struct Stretch {
    Index size = 0;
    /// Where it is given, torch samples by the factor rather than by the ratio of the sizes.
    std::optional<double> factor = {};
};

struct Resampling {
    Interpolation mode = Interpolation::Nearest;
    bool antialias = false;
    bool alignCorners = false;
    /// Blends uint8 in fixed point. Otherwise all but float64 is blended in float32, which the result then has.
    bool keepsBytes = false;
};

/// Resizes the last two axes as torch's kernels do. Nearest keeps any dtype.
Value interpolated(const Value& tensor, Stretch height, Stretch width, const Resampling& how);

} // namespace rangelens
