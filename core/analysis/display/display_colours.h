#pragma once

#include "core/array/mode.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// From values to shades, and from shades to colours.
namespace rangelens {

enum class ColourMap : std::uint8_t { Grey, Viridis, Heat, BlueRed };

constexpr std::size_t rampLength = 256;
std::string_view nameOf(ColourMap map);
std::vector<Rgba> rampOf(ColourMap map);

constexpr Rgba nanColour{255, 0, 255, 255};
constexpr Rgba infinityColour{0, 255, 255, 255};
constexpr Rgba belowColour{30, 80, 255, 255};
constexpr Rgba aboveColour{255, 40, 30, 255};

/// A level from 0 to 255, and above it a bit for each reason why the value has no true level.
using Shade = std::uint16_t;
constexpr Shade shadeBelow = 0x100;
constexpr Shade shadeAbove = 0x200;
constexpr Shade shadeInfinite = 0x400;
constexpr Shade shadeNan = 0x800;

/// Less than half a level outside the range is rounding, and no fault.
inline Shade shadeOf(double value, double black, double gain) {
    const auto level = static_cast<float>((value - black) * gain + 0.5);
    const int faults = (level < 0 ? shadeBelow : 0) | (level > 256 ? shadeAbove : 0) |
                       (std::abs(value) == INFINITY ? shadeInfinite : 0) | (std::isnan(value) ? shadeNan : 0);
    return static_cast<Shade>(static_cast<int>(std::min(255.0F, std::max(0.0F, level))) | faults);
}

enum class ColourModel : std::uint8_t { Ramp, Largest, Rgb, Cmyk, YCbCr, Hsv };

struct Mixing {
    ColourModel model = ColourModel::Ramp;
    std::vector<Rgba> ramp = rampOf(ColourMap::Grey);
    /// The faults that are shown, in their colours or else as transparent pixels.
    Shade marked = shadeNan | shadeInfinite;
    bool hidesMarked = false;
};

/// Each band, and `alpha` unless it is null, has a shade per pixel.
void mixShades(const Mixing& mixing, std::span<const Shade* const> bands, const Shade* alpha, std::span<Rgba> pixels);

} // namespace rangelens
