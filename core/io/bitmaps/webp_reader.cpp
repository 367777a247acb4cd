#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/io/bytes.h"
#include "core/io/orientation.h"
#include "core/io/readers.h"

#include <cstring>

#include <webp/demux.h>

namespace rangelens {
namespace {

void requireWebp(bool isSound) {
    if (!isSound)
        throw FileError("the WebP data is damaged");
}

std::string webpChunk(const WebPDemuxer* chunks, const char* name) {
    WebPChunkIterator found = {};
    if (WebPDemuxGetChunk(chunks, name, 1, &found) == 0)
        return {};
    return {reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size};
}

void decodeFirstWebpFrame(const WebPData& data, Index pixelCount, int bands, std::uint8_t* into) {
    const MemoryClaim canvases(pixelCount * 8);
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    std::uint8_t* canvas = nullptr;
    int timestamp = 0;
    requireWebp(decoder && WebPAnimDecoderGetNext(decoder.get(), &canvas, &timestamp) != 0);
    for (Index i = 0; i < pixelCount; ++i)
        std::memcpy(into + i * bands, canvas + i * 4, bands);
}

Value readWebp(ByteSource& source) {
    const std::string_view file = source.whole();
    source.require(8, littleEndian(file.substr(4, 4)));
    const WebPData data = {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks(WebPDemux(&data), WebPDemuxDelete);
    WebPBitstreamFeatures features = {};
    requireWebp(chunks && WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK);

    const Mode mode = features.has_alpha != 0 ? Mode::RGBA : Mode::RGB;
    ArrayBuilder pixels(DType::UInt8, imageShape(features.height, features.width, mode));
    auto* const into = pixels.data<std::uint8_t>();
    if (features.has_animation != 0) {
        decodeFirstWebpFrame(data, Index{features.height} * features.width, bandCount(mode), into);
    } else {
        const auto decode = mode == Mode::RGBA ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
        requireWebp(decode(data.bytes, data.size, into, pixels.bytes().size(), features.width * bandCount(mode)) !=
                    nullptr);
    }
    const OrientationMetadata metadata = {webpChunk(chunks.get(), "EXIF"), webpChunk(chunks.get(), "XMP ")};
    return Value::pil(std::move(pixels).finish(), mode, {.orientation = metadata.orientation()});
}

bool startsAsWebp(std::string_view start) {
    return start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP";
}

} // namespace

const Reader webpReader = {"WebP", {".webp"}, Reader::Holds::Image, startsAsWebp, readWebp};

} // namespace rangelens
