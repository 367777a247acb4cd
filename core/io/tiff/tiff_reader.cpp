#include "core/io/tiff/tiff_reader.h"

#include "core/array/arithmetic.h"
#include "core/array/byte_order.h"
#include "core/array/error.h"
#include "core/array/pointwise.h"
#include "core/io/readers.h"
#include "core/io/samples.h"
#include "core/io/tiff/tiff_mode.h"
#include "core/io/upright.h"

#include <algorithm>

#include <tiff.h>

namespace rangelens {
namespace {

/// Reads a page's samples, and lets `adjust` change them in place.
Array adjustedTiffSamples(TiffFile& file, DType dtype, const Fill& adjust) {
    Shape shape = file.page().storedShape();
    shape[0] = planesThatPillowReads(file.page());
    ArrayBuilder samples(dtype, shape);
    file.readSamples(shape[0], samples.data<std::byte>());
    adjust(samples.bytes());
    const Array stored = std::move(samples).finish();
    return file.page().isPlanar ? stored.selected(3, 0).permuted({1, 2, 0}) : stored.selected(0, 0);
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
    return isWidened ? cast(samples, DType::Int32) : samples;
}

bool usesLowBytes(const Array& words) {
    const Array dense = words.contiguous();
    return std::ranges::any_of(std::span(dense.data<std::uint16_t>(), dense.size()),
                               [](std::uint16_t word) { return word % 256 != 0 && word % 257 != 0; });
}

/// Previews and the levels of a pyramid have other sizes. It leaves `file` at its last page.
int countPages(TiffFile& file) {
    const Shape first = file.page().storedShape();
    int pages = 1;
    try {
        while (file.nextPage())
            pages += file.page().storedShape() == first && !file.page().isReduced ? 1 : 0;
    } catch (const FileError&) {
        // Pillow does not look beyond the first page either.
        return pages;
    }
    return pages;
}

Array tiffPixels(TiffFile& file, Mode mode, ImageInfo& info) {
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
    info.hasDroppedBits = pixels.dtype() == DType::UInt16 && usesLowBytes(pixels);
    if (page.bits == 16)
        pixels =
            mapEach<std::uint16_t>(pixels, [](std::uint16_t word) { return static_cast<std::uint8_t>(word >> 8); });
    return isPremultiplied(page, mode) ? withoutPremultiplication(pixels) : pixels;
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
    Array pixels = tiffPixels(file, mode, info);
    if (file.page().width != file.page().height && pillowSwapsSides(file, mode)) {
        if (file.isTiled())
            throw FileError("Pillow misreads a sideways TIFF of one uncompressed tile. Use tifffile.imread(path)");
        pixels = pixels.reshaped(imageShape(file.page().width, file.page().height, mode));
    }
    pixels = turnedUpright(Value::ndarray(pixels), file.page().orientation).array.contiguous();
    info.pages = countPages(file);
    return Value::pil(pixels, mode, info);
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
    return std::ranges::contains(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, start.substr(0, 4));
}

} // namespace

Value readTiffAsPillow(ByteSource& source) {
    TiffFile file(source.whole());
    const TiffPage& page = file.page();
    const std::optional<Mode> mode = tiffMode(page);
    if (!mode)
        throw PythonError("UnidentifiedImageError",
                          "Pillow cannot open this kind of TIFF ({} × {} to a pixel). Use tifffile.imread(path)",
                          page.samples, nameOf(page.dtype()));
    if (pillowGarbles(page, *mode))
        throw Unsupported("Pillow misreads the way this TIFF arranges its channels. Use tifffile.imread(path)");
    return tiffImage(file, *mode);
}

const Reader tiffReader = {"TIFF", {".tif", ".tiff"}, Reader::Holds::Image, startsAsTiff, readTiff};

} // namespace rangelens
