// PNG, JPEG, GIF and WebP go to the codec libraries as cv2 5 would send them. That spares loading OpenCV's codecs,
// whose version 4 lacks GIF and treats colour profiles and WebP's metadata differently.

#include "core/ops/cv2/decoding.h"

#include "core/array/error.h"
#include "core/io/bitmaps/gif_frames.h"
#include "core/io/bytes.h"
#include "core/io/jpeg/jpeg_samples.h"
#include "core/io/png/png_samples.h"
#include "core/io/tiff/tiff_file.h"
#include "core/io/tiff/tiff_reader.h"
#include "core/ops/cv2/colour.h"
#include "core/ops/cv2/opencv.h"

namespace rangelens {
namespace {

/// From grey, RGB or RGBA.
Decoded withCvChannels(Decoded samples, Index count) {
    constexpr int rgbToGrey = 7;
    const Array& pixels = samples.pixels;
    if (count > 1)
        samples.pixels = withColourChannels(samples.toValue(), count).array;
    else if (pixels.dim(2) > 1)
        samples.pixels = computeWithOpenCv(
            pixels, pixels.dtype(), {pixels.dim(0), pixels.dim(1), 1},
            [](const CvImgproc& cv, CvPixels from, CvPixels to) { cv.cvtColor(from, to, rgbToGrey); });
    return samples;
}

std::optional<Decoded> decodeCvPng(const InputFile& file, std::string_view content, ImreadFlags flags) {
    const std::optional<PngOutline> png = outlinePng(content);
    if (!png)
        return {};
    if (png->isAnimated)
        throw Unsupported("RangeLens does not reproduce cv2.imread for an animated PNG");
    const Index stored = png->hasAlpha || (png->hasColour && png->hasTransparency) ? 4 : png->hasColour ? 3 : 1;
    const Index channels = flags.channelsFor(stored);
    return decodePngSamples(file, content,
                            {.channels = channels,
                             .keepsDepth = flags.keepsDepth(),
                             .transparencyAsAlpha = true,
                             .redWeight = 0.299,
                             .readsToEnd = true});
}

Decoded decodeCvJpeg(const InputFile& file, std::string_view content, ImreadFlags flags) {
    const bool asGrey = flags.channelsFor(3) == 1;
    Decoded samples = [&] {
        try {
            return decodeJpegSamples(file, content, asGrey);
        } catch (const FileError&) {
            // Unlike Pillow, cv2 does without the end marker.
            return decodeJpegSamples(*withJpegEndMarker(file, content, false), std::string(content) + "\xff\xd9",
                                     asGrey);
        }
    }();
    samples.exifOrientation = jpegExifOrientation(content);
    const Index channels = flags.channelsFor(samples.pixels.dim(2) == 1 ? 1 : 3);
    if (samples.pixels.dim(2) == 4)
        samples.pixels =
            inksToLight(samples.pixels, channels, [](int ink, int key) { return key - ((255 - ink) * key >> 8); },
                        {4 * 4899, 4 * 9617, 4 * 1868});
    return withCvChannels(std::move(samples), channels);
}

std::optional<Decoded> decodeCvGif(const InputFile& file, std::string_view content, ImreadFlags flags) {
    const std::optional<GifFrames> gif = readGifFrames(content);
    if (!gif || !gif->fitsCanvas(gif->frames.front()))
        throw Unsupported("RangeLens does not reproduce cv2.imread for a damaged GIF");
    const Decoded samples = {gif->painted(gif->frames.front(), gif->background()), *file.value().info};
    return withCvChannels(samples, flags.channelsFor(gif->frames.back().hasTransparency() ? 4 : 3));
}

Decoded decodeCvWebp(const InputFile& file, std::string_view content, ImreadFlags flags) {
    const Value& image = file.value();
    // cv2 understands an EXIF chunk only if no "Exif" comes before its byte order.
    const std::size_t chunk = content.rfind("EXIF");
    const std::string_view order = chunk < content.size() - 10 ? content.substr(chunk + 8, 2) : "";
    const int orientation = order == "II" || order == "MM" ? image.info->orientation : 1;
    return withCvChannels({image.array, *image.info, orientation}, flags.channelsFor(image.array.dim(2)));
}

/// Whether cv2 5 gives a picture too. Stops where it gives another than OpenCV 4.
bool cvCodecsAgree(std::string_view format, std::string_view content, ImreadFlags flags) {
    if (format == "BMP" && content.size() >= 66 && content[28] == 32 && content[30] == 3 &&
        flags.bits != ImreadFlags::Unchanged &&
        (littleEndian(content.substr(54, 4)) != 0xff0000 || littleEndian(content.substr(58, 4)) != 0xff00 ||
         littleEndian(content.substr(62, 4)) != 0xff))
        throw Unsupported("RangeLens does not reproduce cv2.imread for a BMP with this order of channels");
    if (content.starts_with("Pf") || content.starts_with("PF"))
        return flags.channelsFor(content[1] == 'f' ? 1 : 3) == (content[1] == 'f' ? 1 : 3);
    if (format != "TIFF")
        return true;
    const TiffPage page = TiffFile(content).page();
    if (page.isPlanar && page.samples > 1 && page.bits > 8 && flags.keepsDepth())
        throw Unsupported("RangeLens does not reproduce cv2.imread for a TIFF of more than 8 bits in separate planes");
    return page.orientation < 5 || page.width == page.height;
}

/// OpenCV 4 has no uint32.
Decoded decodeCvUInt32Tiff(const InputFile& file, const TiffPage& page, ImreadFlags flags) {
    const Array& pixels = file.valueReadBy(readTiffAsArray).array;
    if (pixels.ndim() != 2 || flags.channelsFor(1) != 1 || page.orientation != 1 || page.photometric != 1)
        throw Unsupported("RangeLens reproduces cv2.imread for a uint32 TIFF only with one page and one channel");
    return {pixels.withNewAxis(2)};
}

std::optional<Decoded> decodeWithCvCodecs(const InputFile& file, std::string_view content, ImreadFlags flags) {
    // Reading it ourselves first holds the file to the limits.
    const Value& image = file.value();
    if (const TiffPage page = file.format() == "TIFF" ? TiffFile(content).page() : TiffPage{};
        page.bits == 32 && page.dtype() == DType::UInt32 && flags.keepsDepth())
        return decodeCvUInt32Tiff(file, page, flags);
    if (!cvCodecsAgree(file.format(), content, flags))
        return {};
    const int bits = flags.has(ImreadFlags::Rgb) ? (flags.bits & ~ImreadFlags::Rgb) | ImreadFlags::Colour : flags.bits;
    const std::optional<Array> pixels = decodeWithOpenCv(content, bits);
    if (!pixels)
        return {};
    Decoded samples = {*pixels, *image.info};
    if (pixels->dim(2) >= 3)
        samples.pixels = withRedAndBlueSwapped(samples.toValue()).array;
    return samples;
}

std::optional<Decoded> decodeCvSamples(const InputFile& file, std::string_view content, ImreadFlags flags) {
    const std::string_view format = file.format();
    if (format == "PNG")
        return decodeCvPng(file, content, flags);
    if (format == "JPEG")
        return decodeCvJpeg(file, content, flags);
    if (format == "GIF")
        return decodeCvGif(file, content, flags);
    if (format == "WebP")
        return decodeCvWebp(file, content, flags);
    if (format == "TIFF" || format == "BMP" || format == "PNM")
        return decodeWithCvCodecs(file, content, flags);
    return {};
}

} // namespace

std::optional<Value> decodeAsCv2(const InputFile& file, std::string_view content, ImreadFlags flags) {
    const std::optional<Decoded> samples = decodeCvSamples(file, content, flags);
    if (!samples)
        return {};
    const Value image = flags.turnsUpright() ? samples->toUprightValue() : samples->toValue();
    return image.array.dim(2) >= 3 && !flags.has(ImreadFlags::Rgb) ? withRedAndBlueSwapped(image) : image;
}

} // namespace rangelens
