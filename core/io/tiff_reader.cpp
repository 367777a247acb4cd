#include "core/io/tiff_reader.h"

#include "core/array/error.h"
#include "core/io/readers.h"
#include "core/io/samples.h"
#include "core/io/tiff_file.h"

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

/// Empty if Pillow cannot open the page.
std::optional<Mode> tiffMode(const TiffPage& page) {
    if (page.bits == 0)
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

/// Whether Pillow opens the page, but then takes its bytes for something else.
bool pillowGarbles(const TiffPage& page, Mode mode) {
    const bool isRaw = page.compression == COMPRESSION_NONE;
    if (isRaw && page.photometric == PHOTOMETRIC_YCBCR && mode == Mode::RGB)
        return true;
    if (!page.isPlanar)
        return false;
    if (mode == Mode::LA || mode == Mode::PA || mode == Mode::LAB || TiffBands(page).count > bandCount(mode))
        return true;
    const bool isPlain = page.bits == 8 || mode == Mode::Bilevel || (page.bits == 32 && !page.isBigEndian);
    return isRaw && (!isPlain || isPremultiplied(page, mode) || page.fillOrder != FILLORDER_MSB2LSB ||
                     (page.photometric == PHOTOMETRIC_MINISWHITE && mode != Mode::F));
}

/// Reads a page's samples, and lets `adjust` change them in place.
Array adjustedTiffSamples(TiffFile& file, DType dtype, const Fill& adjust) {
    ArrayBuilder samples(dtype, file.page().storedShape());
    file.readSamples(samples.data<std::byte>());
    adjust(samples.bytes());
    const Array stored = std::move(samples).finish();
    return file.page().isPlanar ? stored.selected(3, 0).permuted({1, 2, 0}) : stored.selected(0, 0);
}

template <class From, class To, class Change>
Array changedTiffSamples(const Array& samples, DType dtype, const Change& change) {
    const Array dense = samples.contiguous();
    ArrayBuilder result(dtype, samples.shape());
    std::transform(dense.data<From>(), dense.data<From>() + dense.size(), result.data<To>(), change);
    return std::move(result).finish();
}

Array withoutPremultiplication(const Array& rgba) {
    const Array dense = rgba.contiguous();
    ArrayBuilder result(DType::UInt8, rgba.shape());
    const auto* from = dense.data<std::uint8_t>();
    for (Index i = 0, count = dense.size(); i < count; ++i) {
        const int alpha = from[i | 3];
        result.data<std::uint8_t>()[i] = i % 4 == 3 || alpha == 0 ? alpha : std::min(from[i] * 255 / alpha, 255);
    }
    return std::move(result).finish();
}

Array tiffGreyPixels(TiffFile& file, Mode mode) {
    const TiffPage& page = file.page();
    const bool isWidened = mode == Mode::I && page.bits == 16;
    const Array samples =
        adjustedTiffSamples(file, isWidened ? DType::Int16 : dtypeOfMode(mode), [&](std::span<std::byte> bytes) {
            // libtiff has put the bytes in order already, and Pillow swaps them once more.
            if (page.isBigEndian && page.compression != COMPRESSION_NONE && (mode == Mode::I || mode == Mode::F))
                swapElementBytes(bytes, page.bits / 8);
            if (page.bits > 8 || mode == Mode::P)
                return;
            const int top = (1 << page.bits) - 1;
            const int inversion = page.photometric == PHOTOMETRIC_MINISWHITE ? top : 0;
            const int gain = mode == Mode::L ? 255 / top : 1;
            if (inversion != 0 || gain != 1)
                for (std::byte& sample : bytes)
                    sample = static_cast<std::byte>((static_cast<int>(sample) ^ inversion) * gain);
        }).selected(2, 0);
    return isWidened ? changedTiffSamples<std::int16_t, std::int32_t>(samples, DType::Int32, std::identity()) : samples;
}

Array tiffPixels(TiffFile& file, Mode mode) {
    const TiffPage& page = file.page();
    const bool isRendered = page.compression == COMPRESSION_OJPEG ||
                            (page.photometric == PHOTOMETRIC_YCBCR && page.compression != COMPRESSION_NONE &&
                             (page.compression != COMPRESSION_JPEG || page.isPlanar));
    if (isRendered && mode != Mode::RGB)
        throw FileError("it is a grey TIFF marked as YCbCr, which Pillow misreads. Save it as PNG");
    if (bandCount(mode) == 1)
        return tiffGreyPixels(file, mode);
    Array pixels = isRendered ? file.rendered() : adjustedTiffSamples(file, page.dtype(), [](std::span<std::byte>) {});
    pixels = pixels.sliced(2, {0, bandCount(mode)});
    if (page.bits == 16)
        pixels = changedTiffSamples<std::uint16_t, std::uint8_t>(pixels, DType::UInt8,
                                                                 [](std::uint16_t word) { return word >> 8; });
    return isPremultiplied(page, mode) ? withoutPremultiplication(pixels) : pixels;
}

Array uprightTiffPixels(Array pixels, int orientation) {
    if (orientation >= ORIENTATION_LEFTTOP)
        pixels = pixels.permuted(pixels.ndim() == 2 ? std::vector{1, 0} : std::vector{1, 0, 2});
    if (orientation % 4 == 2 || orientation % 4 == 3)
        pixels = pixels.flipped(1);
    if (orientation % 4 == 3 || orientation % 4 == 0)
        pixels = pixels.flipped(0);
    return pixels.contiguous();
}

Palette tiffPalette(const std::vector<std::uint16_t>& map) {
    const std::size_t count = map.size() / 3;
    const auto highByte = [&](std::size_t i) { return static_cast<std::uint8_t>(map[i] >> 8); };
    Palette palette;
    for (std::size_t i = 0; i < count; ++i)
        palette.colours.push_back({highByte(i), highByte(count + i), highByte(2 * count + i), 255});
    return palette;
}

Value tiffImage(TiffFile& file, Mode mode) {
    ImageInfo info;
    if (mode == Mode::P || mode == Mode::PA)
        info.palette = tiffPalette(file.colourMap());
    return Value::pil(uprightTiffPixels(tiffPixels(file, mode), file.page().orientation), mode, info);
}

Value readTiff(ByteSource& source) {
    TiffFile file(source.whole());
    const std::optional<Mode> mode = tiffMode(file.page());
    try {
        return mode && !pillowGarbles(file.page(), *mode) ? tiffImage(file, *mode) : readTiffAsArray(source);
    } catch (const Unsupported& reason) {
        throw FileError("{}", reason.what());
    }
}

bool startsAsTiff(std::string_view start) {
    using namespace std::string_view_literals;
    return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, start.substr(0, 4)) != 0;
}

} // namespace

Value readTiffAsPillow(ByteSource& source) {
    TiffFile file(source.whole());
    const TiffPage& page = file.page();
    const std::optional<Mode> mode = tiffMode(page);
    if (!mode)
        throw PythonError("UnidentifiedImageError",
                          "Pillow cannot open this TIFF, whose pixels are {} × {}. Use tifffile.imread(path)",
                          page.samples, nameOf(page.dtype()));
    if (pillowGarbles(page, *mode))
        throw Unsupported("Pillow misreads the way this TIFF arranges its channels. Use tifffile.imread(path)");
    return tiffImage(file, *mode);
}

const Reader tiffReader = {"TIFF", startsAsTiff, readTiff};

} // namespace rangelens
