#include "core/analysis/labels/label_colours.h"

#include "core/io/readers.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// Hues a golden angle apart, which leave out the purples around `inventedColour`.
Rgba colourOfId(double id) {
    if (id == 0 || !std::isfinite(id))
        return {30, 30, 34, 255};
    if (id == 255 || id < 0)
        return {224, 224, 192, 255};
    const double turn = std::fmod(id * 0.618033988749895, 1);
    const double hue = std::fmod(5.7 + 4.8 * turn, 6);
    const double brightness = 245 - 40 * std::fmod(std::floor(id / 3), 3);
    const double saturation = 0.85 - 0.3 * std::fmod(std::floor(id / 8), 2);
    const auto level = [&](double shift) {
        const double sector = std::fmod(shift + hue, 6);
        return static_cast<std::uint8_t>(brightness *
                                         (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0)));
    };
    return {level(5), level(3), level(1), 255};
}

} // namespace

Rgba colourInFile(const LabelMap& map, double label) {
    if (map.coding == LabelCoding::Colours) {
        const auto band = [&](int shift) { return static_cast<std::uint8_t>(static_cast<int>(label) >> shift); };
        return {band(16), band(8), band(0), 255};
    }
    const std::optional<Palette>& palette = map.ids.info->palette;
    if (!palette || label < 0 || label >= static_cast<double>(palette->colours.size()) || isGreyRamp(*palette))
        return colourOfId(label);
    const Rgba& colour = palette->colours[static_cast<std::size_t>(label)];
    return {colour[0], colour[1], colour[2], 255};
}

} // namespace rangelens
