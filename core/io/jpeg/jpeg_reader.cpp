#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/io/jpeg/jpeg_decoder.h"
#include "core/io/orientation.h"
#include "core/io/readers.h"

#include <atomic>

namespace rangelens {
namespace {

Mode jpegMode(int components) {
    switch (components) {
    case 1: return Mode::L;
    case 3: return Mode::RGB;
    case 4: return Mode::CMYK;
    default: throw FileError("the JPEG data has {} channels, and Pillow reads only 1, 3 or 4", components);
    }
}

int jpegOrientation(const jpeg_decompress_struct& header) {
    using namespace std::string_view_literals;
    constexpr std::string_view exifMark = "Exif\0\0"sv;
    OrientationMetadata metadata;
    for (const jpeg_marker_struct* marker = header.marker_list; marker; marker = marker->next) {
        const std::string_view body(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (body.starts_with(exifMark))
            metadata.exif += body.substr(exifMark.size());
        else if (body.starts_with("http://ns.adobe.com/xap/1.0/\0"sv))
            metadata.xmp = body;
    }
    return metadata.orientation();
}

Index jpegCoefficientBytes(const jpeg_decompress_struct& header) {
    Index blocks = 0;
    for (const jpeg_component_info& component : std::span(header.comp_info, header.num_components))
        blocks += Index{component.width_in_blocks} * component.height_in_blocks;
    return blocks * Index{sizeof(JBLOCK)};
}

/// A second decoder skips to the lower rows, which takes it about half the time of decoding the rows above. If no core
/// is free for that, the first decoder carries on alone.
void decodeJpegOnTwoCores(JpegDecoder& decoder, std::string_view file, std::uint8_t* picture) {
    constexpr Index tallestBlockRow = 32;
    const Index height = decoder.header().image_height;
    const Index split = height * 2 / 3 / tallestBlockRow * tallestBlockRow;
    std::atomic_flag upperTaken;
    std::atomic_flag lowerTaken;
    parallelFor(2, 1, [&](Index, Index) {
        if (!upperTaken.test_and_set()) {
            decoder.readRowsUpTo(split, picture);
            if (!lowerTaken.test_and_set()) {
                decoder.readRowsUpTo(height, picture);
                decoder.finish();
            }
        } else if (!lowerTaken.test_and_set()) {
            JpegDecoder lower(file);
            lower.start();
            lower.skipRows(split);
            lower.readRowsUpTo(height, picture);
            lower.finish();
        }
    });
}

void decodeJpeg(JpegDecoder& decoder, std::string_view file, std::uint8_t* picture) {
    constexpr Index pixelsWorthTwoCores = Index{2} << 20;
    const jpeg_decompress_struct& header = decoder.header();
    const bool isSingleScan = decoder.isSingleScan();
    const MemoryClaim coefficients(isSingleScan ? 0 : jpegCoefficientBytes(header));
    decoder.start();
    if (isSingleScan && !header.arith_code && Index{header.image_width} * header.image_height >= pixelsWorthTwoCores) {
        decodeJpegOnTwoCores(decoder, file, picture);
    } else {
        decoder.readRowsUpTo(header.image_height, picture);
        decoder.finish();
    }
}

Value readJpeg(ByteSource& source) {
    const std::string_view file = source.whole();
    JpegDecoder decoder(file);
    const jpeg_decompress_struct& header = decoder.header();
    const Mode mode = jpegMode(header.num_components);
    const ImageInfo info = {.orientation = jpegOrientation(header)};

    ArrayBuilder pixels(DType::UInt8, imageShape(header.image_height, header.image_width, mode));
    decodeJpeg(decoder, file, pixels.data<std::uint8_t>());
    // Pillow takes every four-channel file for one of Photoshop's, which stores the inks inverted.
    if (mode == Mode::CMYK)
        for (std::byte& ink : pixels.bytes())
            ink = ~ink;
    return Value::pil(std::move(pixels).finish(), mode, info);
}

} // namespace

const Reader jpegReader = {"JPEG",
                           {".jpg", ".jpeg", ".jfif"},
                           Reader::Holds::Image,
                           [](std::string_view start) { return start.starts_with("\xff\xd8\xff"); },
                           readJpeg};

} // namespace rangelens
