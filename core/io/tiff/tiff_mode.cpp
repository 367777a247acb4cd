#include "core/io/tiff/tiff_mode.h"

#include <algorithm>

#include <tiff.h>

namespace rangelens {
namespace {

/// The samples that Pillow looks at. It ignores planes of no stated meaning.
struct TiffBands {
    int count = 0;
    std::vector<int> extras;

    explicit TiffBands(const TiffPage& page) : count(page.samples), extras(page.extras) {
        if (page.isPlanar && arePaddingFrom(0)) {
            count -= static_cast<int>(extras.size());
            extras.clear();
        }
    }
    bool arePaddingFrom(std::size_t first) const {
        return std::all_of(extras.begin() + static_cast<Index>(first), extras.end(),
                           [](int extra) { return extra == 0; });
    }
    int colours() const { return count - static_cast<int>(extras.size()); }
};

std::optional<Mode> tiffGreyMode(const TiffPage& page) {
    const bool isInverted = page.photometric == PHOTOMETRIC_MINISWHITE;
    const int bits = page.bits;
    if (page.sampleFormat == SAMPLEFORMAT_IEEEFP && bits == 32)
        return Mode::F;
    if (page.sampleFormat == SAMPLEFORMAT_INT && !isInverted && (bits == 8 || bits == 16 || bits == 32))
        return bits == 8 ? Mode::L : Mode::I;
    if (page.sampleFormat != SAMPLEFORMAT_UINT)
        return {};
    if (bits == 1 || bits == 2 || bits == 4 || bits == 8)
        return bits == 1 ? Mode::Bilevel : Mode::L;
    if (page.isBigEndian)
        return bits == 16 && !isInverted ? std::optional(Mode::I16B) : std::nullopt;
    if (bits == 16 || (bits == 12 && !isInverted))
        return Mode::I16;
    return bits == 32 && !isInverted ? std::optional(Mode::I) : std::nullopt;
}

std::optional<Mode> tiffColourMode(const TiffPage& page, const TiffBands& bands) {
    const bool isCmyk = page.photometric == PHOTOMETRIC_SEPARATED;
    if (!(page.bits == 8 && bands.count <= 6) && !(page.bits == 16 && bands.count <= 4))
        return {};
    if (bands.colours() == (isCmyk ? 4 : 3) && bands.arePaddingFrom(0))
        return isCmyk ? Mode::CMYK : Mode::RGB;
    const bool hasAlpha = bands.extras.empty() ? bands.count == 4 : bands.colours() == 3 && bands.arePaddingFrom(1);
    return hasAlpha && !isCmyk ? std::optional(Mode::RGBA) : std::nullopt;
}

std::optional<Mode> tiffModeOfSamples(const TiffPage& page) {
    const TiffBands bands(page);
    const int photometric = page.compression == COMPRESSION_OJPEG ? PHOTOMETRIC_YCBCR : page.photometric;
    if (photometric <= PHOTOMETRIC_MINISBLACK && bands.count == 1 && bands.extras.empty())
        return tiffGreyMode(page);
    if (page.sampleFormat != SAMPLEFORMAT_UINT)
        return {};
    if (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_SEPARATED)
        return tiffColourMode(page, bands);
    if (photometric == PHOTOMETRIC_PALETTE && bands.count == 1 && 8 % page.bits == 0)
        return Mode::P;
    const auto is = [&](int kind, int colours, const std::vector<int>& extras) {
        return page.bits == 8 && photometric == kind && bands.colours() == colours && bands.extras == extras;
    };
    for (const auto& [matches, mode] : {std::pair{is(PHOTOMETRIC_MINISBLACK, 1, {EXTRASAMPLE_UNASSALPHA}), Mode::LA},
                                        {is(PHOTOMETRIC_PALETTE, 1, {EXTRASAMPLE_UNASSALPHA}), Mode::PA},
                                        {is(PHOTOMETRIC_PALETTE, 1, {EXTRASAMPLE_UNSPECIFIED}), Mode::P},
                                        {is(PHOTOMETRIC_YCBCR, 1, {}), Mode::L},
                                        {is(PHOTOMETRIC_YCBCR, 3, {}), Mode::RGB},
                                        {is(PHOTOMETRIC_CIELAB, 3, {}), Mode::LAB}})
        if (matches)
            return mode;
    return {};
}

} // namespace

int planesThatPillowReads(const TiffPage& page) {
    return page.isPlanar ? TiffBands(page).count : 1;
}

std::optional<Mode> tiffMode(const TiffPage& page) {
    const bool hasRawPadding = page.compression == COMPRESSION_NONE && TiffBands(page).count < page.samples;
    if (page.bits == 0 || (page.isBigTiff && page.isBigEndian) || (hasRawPadding && page.bits == 8))
        return {};
    const std::optional<Mode> mode = tiffModeOfSamples(page);
    const bool mayBeReversed =
        page.sampleFormat == SAMPLEFORMAT_UINT &&
        (page.samples == 1 ? page.bits <= 8 || mode == Mode::I16 : page.samples == 3 && page.bits == 8);
    return page.fillOrder == FILLORDER_MSB2LSB || mayBeReversed ? mode : std::nullopt;
}

bool isPremultiplied(const TiffPage& page, Mode mode) {
    if (mode != Mode::RGBA)
        return false;
    return page.extras.empty() ? page.isPlanar && page.compression != COMPRESSION_NONE
                               : page.extras.front() == EXTRASAMPLE_ASSOCALPHA;
}

bool pillowGarbles(const TiffPage& page, Mode mode) {
    const bool isRaw = page.compression == COMPRESSION_NONE;
    if (isRaw && page.photometric == PHOTOMETRIC_YCBCR && mode == Mode::RGB)
        return true;
    if (!page.isPlanar)
        return false;
    if (mode == Mode::LA || mode == Mode::PA || mode == Mode::LAB || TiffBands(page).count > bandCount(mode))
        return true;
    if (isRaw && TiffBands(page).count < page.samples)
        return true;
    const bool isPlain = page.bits == 8 || mode == Mode::Bilevel || (page.bits == 32 && !page.isBigEndian);
    return isRaw && (!isPlain || isPremultiplied(page, mode) || page.fillOrder != FILLORDER_MSB2LSB ||
                     (page.photometric == PHOTOMETRIC_MINISWHITE && mode != Mode::F));
}

bool pillowSwapsSides(const TiffFile& file, Mode mode) {
    const TiffPage& page = file.page();
    if (page.orientation < ORIENTATION_LEFTTOP || !file.hasOrientationTag() || page.compression != COMPRESSION_NONE ||
        !file.isOnePiece() || page.fillOrder != FILLORDER_MSB2LSB || page.samples != bandCount(mode))
        return false;
    if (mode == Mode::I16 || mode == Mode::I16B)
        return page.bits == 16;
    return page.bits == 8 && page.photometric != PHOTOMETRIC_MINISWHITE && !isPremultiplied(page, mode) &&
           (mode == Mode::L || mode == Mode::P || mode == Mode::RGBA || mode == Mode::CMYK);
}

} // namespace rangelens
