#pragma once

#include "core/array/dtype.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

/// Pillow's modes. `Bilevel` is "1".
enum class Mode : std::uint8_t { Bilevel, L, LA, P, PA, RGB, RGBA, RGBX, CMYK, YCbCr, HSV, LAB, I, I16, I16B, F };

std::string_view nameOf(Mode mode);
std::optional<Mode> modeNamed(std::string_view name);
/// The dtype of `np.array(image)`.
DType dtypeOfMode(Mode mode);
std::vector<std::string> bandsOf(Mode mode);
int bandCount(Mode mode);

using Rgba = std::array<std::uint8_t, 4>;

struct Palette {
    /// Up to 256.
    std::vector<Rgba> colours;
    /// Whether Pillow's palette has the mode RGBA. A file's transparency is in `ImageInfo` instead.
    bool hasAlpha = false;

    bool operator==(const Palette&) const = default;
};

/// What Pillow keeps beside the pixels.
struct ImageInfo {
    std::optional<Palette> palette;
    /// `info["transparency"]`. For P, the alpha of each index; else the one transparent colour, a number per band.
    std::vector<int> transparency;
    /// The EXIF orientation that has not been applied, 1 to 8.
    int orientation = 1;
    /// The file has more than 8 bits to a sample, and those that Pillow drops are no copy of the others.
    bool hasDroppedBits = false;
    /// Of one size, in a TIFF. Only the first was read.
    int pages = 1;
};

} // namespace rangelens
