#include "core/analysis/display/display_colours.h"

#include "core/array/element.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace rangelens {
namespace {

std::uint8_t displayByte(double level) {
    return static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) + 0.5 : 0); // NOLINT(*-incorrect-roundings)
}

Rgba opaqueColour(double red, double green, double blue) {
    return {displayByte(red), displayByte(green), displayByte(blue), 255};
}

/// All three run from 0 to 255.
Rgba colourOfHsv(double hue, double saturation, double brightness) {
    const auto component = [&](double sector) {
        const double turn = std::fmod(sector + hue * 6 / 255, 6);
        return brightness * (1 - saturation / 255 * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0));
    };
    return opaqueColour(component(5), component(3), component(1));
}

/// Evenly spaced colours, as 0xRRGGBB.
std::vector<int> stopsOf(ColourMap map) {
    switch (map) {
    case ColourMap::Viridis:
        return {0x440154, 0x482878, 0x3e4989, 0x31688e, 0x26828e, 0x1f9e89, 0x35b779, 0x6ece58, 0xb5de2b, 0xfde725};
    case ColourMap::Heat: return {0x000000, 0x3a1060, 0x92245e, 0xe0502c, 0xfaa820, 0xfffbd0};
    case ColourMap::BlueRed: return {0x1c3f94, 0x6f9fd8, 0xf4f4f4, 0xe58a6c, 0x9c1626};
    case ColourMap::Grey: break;
    }
    return {0x000000, 0xffffff};
}

RANGELENS_VECTORISED void interleaveShades(const Shade* red, const Shade* green, const Shade* blue,
                                           std::span<Rgba> pixels) {
    Rgba* __restrict out = pixels.data();
    const std::size_t count = pixels.size();
    for (std::size_t i = 0; i < count; ++i) {
        const auto word = static_cast<std::uint32_t>((red[i] & 255) | (green[i] & 255) << 8 | (blue[i] & 255) << 16);
        const std::uint32_t opaque = word | 0xff000000U;
        std::memcpy(out + i, &opaque, sizeof opaque);
    }
}

RANGELENS_VECTORISED Shade unionOfShades(const Shade* shades, std::size_t count) {
    Shade all = 0;
    for (std::size_t i = 0; i < count; ++i)
        all |= shades[i];
    return all;
}

Rgba colourOfLevels(ColourModel model, const std::array<std::uint8_t, 4>& levels) {
    const auto [first, second, third, fourth] = levels;
    switch (model) {
    case ColourModel::Hsv: return colourOfHsv(first, second, third);
    case ColourModel::Cmyk: {
        const double light = 1 - fourth / 255.0;
        return opaqueColour((255 - first) * light, (255 - second) * light, (255 - third) * light);
    }
    case ColourModel::YCbCr:
        return opaqueColour(first + 1.402 * (third - 128), first - 0.344 * (second - 128) - 0.714 * (third - 128),
                            first + 1.772 * (second - 128));
    default: break;
    }
    const std::uint8_t largest = std::max({first, second, third, fourth});
    return {largest, largest, largest, 255};
}

void mixLevels(const Mixing& mixing, std::span<const Shade* const> bands, std::span<Rgba> pixels) {
    if (mixing.model == ColourModel::Rgb) {
        interleaveShades(bands[0], bands[1], bands[2], pixels);
    } else if (mixing.model == ColourModel::Ramp) {
        std::transform(bands[0], bands[0] + pixels.size(), pixels.begin(),
                       [ramp = mixing.ramp.data()](Shade shade) { return ramp[shade & 255]; });
    } else {
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            std::array<std::uint8_t, 4> levels{};
            for (std::size_t band = 0; band < bands.size(); ++band)
                levels[band] = static_cast<std::uint8_t>(bands[band][i]);
            pixels[i] = colourOfLevels(mixing.model, levels);
        }
    }
}

void markFaults(const Mixing& mixing, std::span<const Shade* const> bands, std::span<Rgba> pixels) {
    const auto isClean = [&](const Shade* band) { return (unionOfShades(band, pixels.size()) & mixing.marked) == 0; };
    if (std::ranges::all_of(bands, isClean))
        return;
    // In the order of the fault bits, so that the most severe fault decides the colour.
    constexpr std::array colours{belowColour, aboveColour, infinityColour, nanColour};
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        unsigned faults = 0;
        for (const Shade* band : bands)
            faults |= band[i] & mixing.marked;
        if (faults != 0)
            pixels[i] = mixing.hidesMarked ? Rgba{} : colours[std::bit_width(faults / shadeBelow) - 1];
    }
}

} // namespace

std::string_view nameOf(ColourMap map) {
    constexpr std::array<std::string_view, 4> names{"grey", "viridis", "heat", "blue to red"};
    return names.at(static_cast<std::size_t>(map));
}

std::vector<Rgba> rampOf(ColourMap map) {
    const std::vector<int> stops = stopsOf(map);
    std::vector<Rgba> ramp(rampLength);
    for (std::size_t i = 0; i < rampLength; ++i) {
        const double place = static_cast<double>(i * (stops.size() - 1)) / (rampLength - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        const auto part = [&](int shift) {
            return std::lerp(stops[stop] >> shift & 255, stops[stop + 1] >> shift & 255,
                             place - static_cast<double>(stop));
        };
        ramp[i] = opaqueColour(part(16), part(8), part(0));
    }
    return ramp;
}

void mixShades(const Mixing& mixing, std::span<const Shade* const> bands, const Shade* alpha, std::span<Rgba> pixels) {
    mixLevels(mixing, bands, pixels);
    for (std::size_t i = 0; alpha != nullptr && i < pixels.size(); ++i)
        pixels[i][3] = static_cast<std::uint8_t>(alpha[i]);
    markFaults(mixing, bands, pixels);
}

} // namespace rangelens
