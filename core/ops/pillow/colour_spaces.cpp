#include "core/ops/pillow/colour_spaces.h"

#include "core/ops/pillow/pixels.h"

#include <cmath>
#include <cstring>

namespace rangelens {
namespace {

using Triple = std::array<std::uint8_t, 3>;

int lumaInThousandths(const std::uint8_t* rgb) {
    return rgb[0] * 299 + rgb[1] * 587 + rgb[2] * 114;
}

/// Pillow rounds each product to 64ths by adding a half and truncating, negative ones too.
constexpr int sixtyFourths(double weight, int value) {
    return static_cast<int>(weight * value * 64 + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

/// For each band and level, its shares of Y, Cb and Cr as 16-bit fields, so that two additions make all three sums.
constexpr auto yCbCrShares = [] {
    constexpr std::array<std::array<double, 3>, 3> weights = {
        {{0.299, -0.16874, 0.5}, {0.587, -0.33126, -0.41869}, {0.114, 0.5, -0.08131}}};
    std::array<std::array<std::int64_t, 256>, 3> shares{};
    for (int band = 0; band < 3; ++band)
        for (int level = 0; level < 256; ++level)
            for (int field = 0; field < 3; ++field)
                shares[band][level] +=
                    (sixtyFourths(weights[band][field], level) + (band == 0 && field > 0 ? 128 * 64 : 0)) *
                    (std::int64_t{1} << 16 * field);
    return shares;
}();

Triple rgbToYCbCr(const std::uint8_t* rgb) {
    const std::int64_t sums = yCbCrShares[0][rgb[0]] + yCbCrShares[1][rgb[1]] + yCbCrShares[2][rgb[2]];
    return {static_cast<std::uint8_t>(sums >> 6), static_cast<std::uint8_t>(sums >> 22),
            static_cast<std::uint8_t>(sums >> 38)};
}

Triple yCbCrToRgb(const std::uint8_t* in) {
    const auto mix = [&](double blue, double red) {
        return clippedByte(in[0] + ((sixtyFourths(blue, in[1] - 128) + sixtyFourths(red, in[2] - 128)) >> 6));
    };
    return {mix(0, 1.402), mix(-0.34414, -0.71414), mix(1.772, 0)};
}

// In the next two, which steps are in float32 and which in float64 decides the last bit.

[[gnu::always_inline]] inline Triple rgbToHsv(const std::uint8_t* rgb) {
    const std::uint8_t value = std::max({rgb[0], rgb[1], rgb[2]});
    const auto chroma = static_cast<float>(value - std::min({rgb[0], rgb[1], rgb[2]}));
    if (chroma == 0)
        return {0, 0, value};
    const auto lack = [&](int band) { return static_cast<float>(value - rgb[band]) / chroma; };
    const float sextant = rgb[0] == value   ? lack(2) - lack(1)
                          : rgb[1] == value ? static_cast<float>(2.0 + lack(0) - lack(2))
                                            : static_cast<float>(4.0 + lack(1) - lack(0));
    const double turns = sextant / 6.0 + 1.0;
    const auto toByte = [](float share) { return clippedByte(static_cast<int>(share * 255.0)); };
    return {toByte(static_cast<float>(turns >= 1 ? turns - 1 : turns)), toByte(chroma / static_cast<float>(value)),
            value};
}

Triple hsvToRgb(const std::uint8_t* hsv) {
    const double position = hsv[0] * 6.0 / 255.0;
    const int sextant = static_cast<int>(position);
    const auto within = static_cast<float>(position - sextant);
    const auto saturation = static_cast<float>(hsv[1] / 255.0);
    const double drop = sextant % 2 == 0 ? saturation * (1.0 - within) : static_cast<double>(saturation * within);
    const auto dimmed = [&](double by) { return clippedByte(static_cast<int>(std::round(hsv[2] * (1.0 - by)))); };
    Triple rgb{};
    rgb[(sextant + 1) / 2 % 3] = hsv[2];
    rgb[(sextant / 2 + 2) % 3] = dimmed(saturation);
    rgb[(7 - sextant) % 3] = dimmed(drop);
    return rgb;
}

template <int Bands>
RANGELENS_VECTORISED void spreadToWords(const std::uint8_t* in, std::uint8_t* out, Index quartets,
                                        std::uint32_t flips) {
    using Bytes = std::uint8_t __attribute__((vector_size(16)));
    using Words = std::uint32_t __attribute__((vector_size(16)));
    for (Index i = 0; i < quartets; ++i) {
        Bytes bytes;
        std::memcpy(&bytes, in + i * 4 * Bands, sizeof bytes);
        if constexpr (Bands == 3)
            bytes = __builtin_shufflevector(bytes, bytes, 0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12);
        const Words words = (std::bit_cast<Words>(bytes) & 0xffffffU) ^ flips;
        std::memcpy(out + i * sizeof words, &words, sizeof words);
    }
}

/// Four bands: the colours and a zero, with the bits of `flips` inverted. The last quartet may reach into the slack.
template <int Bands>
Array asFourBands(const Array& rgb, std::uint32_t flips) {
    const Array source = rgb.contiguous();
    ArrayBuilder result(DType::UInt8, {rgb.dim(0), rgb.dim(1), 4});
    parallelFor((rgb.dim(0) * rgb.dim(1) + 3) / 4, 1 << 15, [&](Index first, Index last) {
        spreadToWords<Bands>(source.data<std::uint8_t>() + first * 4 * Bands, result.data<std::uint8_t>() + first * 16,
                             last - first, flips);
    });
    return std::move(result).finish();
}

template <int Bands>
Array fromRgbOf(const Array& rgb, Mode mode) {
    using In = const std::uint8_t*;
    switch (mode) {
    case Mode::Bilevel:
        return mapEachPixel<Bands>(rgb, [](In in) { return std::array{lumaInThousandths(in) >= 128000}; });
    case Mode::F:
        return mapEachPixel<Bands>(rgb,
                                   [](In in) { return std::array{static_cast<float>(lumaInThousandths(in)) / 1000}; });
    case Mode::RGBA:
    case Mode::RGBX: return asFourBands<Bands>(rgb, 0xff000000U);
    case Mode::CMYK: return asFourBands<Bands>(rgb, 0x00ffffffU);
    case Mode::YCbCr: return mapEachPixel<Bands>(rgb, [](In in) { return rgbToYCbCr(in); });
    case Mode::HSV: return mapEachPixel<Bands>(rgb, [](In in) { return rgbToHsv(in); });
    default:
        return mapEachPixel<Bands>(rgb, [](In in) {
            return std::array{static_cast<std::uint8_t>((in[0] * 19595 + in[1] * 38470 + in[2] * 7471 + 0x8000) >> 16)};
        });
    }
}

} // namespace

Array fromRgb(const Array& rgb, Mode mode) {
    return rgb.dim(2) == 3 ? fromRgbOf<3>(rgb, mode) : fromRgbOf<4>(rgb, mode);
}

Array toRgb(const Array& pixels, Mode mode) {
    if (mode == Mode::YCbCr)
        return mapEachPixel<3>(pixels, [](const std::uint8_t* in) { return yCbCrToRgb(in); });
    if (mode == Mode::HSV)
        return mapEachPixel<3>(pixels, [](const std::uint8_t* in) { return hsvToRgb(in); });
    return mapEachPixel<4>(pixels, [](const std::uint8_t* in) {
        const int paper = 255 - in[3];
        const auto under = [&](int ink) { return static_cast<std::uint8_t>(paper - over255(ink * paper)); };
        return Triple{under(in[0]), under(in[1]), under(in[2])};
    });
}

} // namespace rangelens
