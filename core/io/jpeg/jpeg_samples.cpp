#include "core/io/jpeg/jpeg_samples.h"

#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/io/jpeg/jpeg_decoder.h"
#include "core/io/orientation.h"

namespace rangelens {
namespace {

int segmentOrientation(const jpeg_marker_struct* marker) {
    if (marker == nullptr)
        return 1;
    return OrientationMetadata{.exif = {reinterpret_cast<const char*>(marker->data), marker->data_length}}
        .orientation();
}

/// Empty unless the picture is in colour.
std::optional<Decoded> decodeJpegLuminance(std::string_view content) {
    JpegDecoder decoder(content);
    const jpeg_decompress_struct& header = decoder.header();
    if (header.num_components != 3)
        return {};
    const int orientation = segmentOrientation(header.marker_list);
    ArrayBuilder pixels(DType::UInt8, {header.image_height, header.image_width, 1});
    const MemoryClaim coefficients(decoder.isSingleScan() ? 0 : std::ssize(pixels.bytes()) * 3 * Index{sizeof(JCOEF)});
    decoder.convertToGrey();
    decoder.start();
    decoder.readRowsUpTo(header.image_height, pixels.data<std::uint8_t>());
    return Decoded{std::move(pixels).finish(), {.orientation = orientation}, orientation};
}

} // namespace

Decoded decodeJpegSamples(const InputFile& file, std::string_view content, bool asGrey) {
    try {
        if (std::optional<Decoded> grey = asGrey ? decodeJpegLuminance(content) : std::nullopt)
            return *std::move(grey);
    } catch (const FileError& error) {
        throw FileError("Cannot read {}: {}", file.name(), error.what());
    }
    const Value& image = file.value();
    const Array pixels = image.mode == Mode::CMYK ? apply(Unary::Invert, image.array) : image.array;
    return {pixels.ndim() == 2 ? pixels.withNewAxis(2) : pixels, *image.info,
            segmentOrientation(JpegDecoder(content).header().marker_list)};
}

std::unique_ptr<InputFile> withJpegEndMarker(const InputFile& file, std::string_view content, bool mayBeCut) {
    const std::string ended = std::string(content) + "\xff\xd9";
    const auto bytes = std::as_bytes(std::span(ended));
    auto mended = std::make_unique<InputFile>(file.name(), std::vector(bytes.begin(), bytes.end()));
    const Array& picture = mended->value().array;
    if (content.ends_with("\xff\xd9"))
        return mended;
    JpegDecoder decoder(ended);
    ArrayBuilder pixels(DType::UInt8, picture.shape());
    decoder.start();
    decoder.readRowsUpTo(picture.dim(0), pixels.data<std::uint8_t>());
    if (decoder.lacksScans() || (decoder.endedEarly() && !mayBeCut))
        throw FileError("Cannot read {}: the file is truncated: the JPEG data ends before the picture does",
                        file.name());
    return mended;
}

int jpegExifOrientation(std::string_view content) {
    const JpegDecoder decoder(content);
    const jpeg_marker_struct* marker = decoder.header().marker_list;
    while (marker != nullptr && (marker->data_length == 0 || marker->data[0] != 'E'))
        marker = marker->next;
    return segmentOrientation(marker);
}

Array inksToLight(const Array& inks, Index channels, int (*light)(int, int), std::array<int, 3> weights) {
    const Array stored = inks.contiguous();
    ArrayBuilder result(DType::UInt8, {inks.dim(0), inks.dim(1), channels});
    auto* target = result.data<std::uint8_t>();
    for (const auto *pixel = stored.data<std::uint8_t>(), *end = pixel + inks.size(); pixel != end; pixel += 4) {
        int grey = 1 << 15;
        for (int i = 0; i < 3; ++i) {
            const int level = light(pixel[i], pixel[3]);
            grey += level * weights[i];
            if (channels == 3)
                *target++ = level;
        }
        if (channels == 1)
            *target++ = grey >> 16;
    }
    return std::move(result).finish();
}

} // namespace rangelens
