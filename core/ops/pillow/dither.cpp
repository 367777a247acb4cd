#include "core/ops/pillow/pixels.h"
#include "core/ops/pillow/quantise.h"

namespace rangelens {
namespace {

constexpr int webStep = 51;
/// The web palette starts with this many black entries.
constexpr int firstWebIndex = 10;

/// Pillow looks colours up by their six highest bits.
int webLevel(int value) {
    return ((value & 0xfc) + webStep / 2) / webStep;
}

std::uint8_t webIndex(int red, int green, int blue) {
    const int cell = webLevel(red) + 6 * webLevel(green) + 36 * webLevel(blue);
    return static_cast<std::uint8_t>(cell == 0 ? 0 : firstWebIndex + cell);
}

/// `shown` gives what becomes of a band's value, and `encode` what is stored for the bands' values.
template <int Bands, class Shown, class Encode>
Array diffuseErrors(const Array& pixels, Shown shown, Encode encode) {
    using Bundle = std::array<int, Bands>;
    using Out = decltype(encode(Bundle{}));
    const Array source = pixels.contiguous();
    const Index width = pixels.dim(1);
    ArrayBuilder builder(dtypeOf<Out>, {pixels.dim(0), width});
    const auto* in = source.data<std::uint8_t>();
    Out* out = builder.data<Out>();
    // In sixteenths. The row above's share for column x is at x + 1.
    std::vector<Bundle> inherited(width + 1);
    for (Index y = 0; y < pixels.dim(0); ++y) {
        Bundle previous{};
        Bundle pending{};
        for (Index x = 0; x < width; ++x, in += Bands) {
            Bundle wanted{};
#pragma GCC unroll 3
            for (int band = 0; band < Bands; ++band) {
                wanted[band] = clippedByte(in[band] + (7 * previous[band] + inherited[x + 1][band]) / 16);
                const int error = wanted[band] - shown(wanted[band]);
                inherited[x][band] = pending[band] + 3 * error;
                pending[band] = previous[band] + 5 * error;
                previous[band] = error;
            }
            *out++ = encode(wanted);
        }
        // Pillow hands the last band's errors down to all bands of the last column.
        inherited[width].fill(previous.back());
        inherited[width][0] = pending.back();
    }
    return std::move(builder).finish();
}

} // namespace

Array ditherToBilevel(const Array& pixels) {
    const auto truncatedLuma = [](const std::uint8_t* in) {
        return std::array{static_cast<std::uint8_t>((in[0] * 299 + in[1] * 587 + in[2] * 114) / 1000)};
    };
    return diffuseErrors<1>(
        pixels.ndim() == 2 ? pixels : mapEachPixel<3>(pixels, truncatedLuma),
        [](int value) { return value > 128 ? 255 : 0; }, [](std::array<int, 1> grey) { return grey[0] > 128; });
}

Quantised toWebPalette(const Array& rgb, bool dither) {
    Palette palette{std::vector<Rgba>(firstWebIndex, {0, 0, 0, 255})};
    for (int cell = 0; cell < 6 * 6 * 6; ++cell)
        palette.colours.push_back({clippedByte(cell % 6 * webStep), clippedByte(cell / 6 % 6 * webStep),
                                   clippedByte(cell / 36 * webStep), 255});
    if (!dither)
        return {mapEachPixel<3>(rgb, [](const std::uint8_t* in) { return std::array{webIndex(in[0], in[1], in[2])}; }),
                palette};
    return {diffuseErrors<3>(
                rgb, [](int value) { return webLevel(value) * webStep; },
                [](std::array<int, 3> colour) { return webIndex(colour[0], colour[1], colour[2]); }),
            palette};
}

} // namespace rangelens
