#include "core/io/bitmaps/gif_frames.h"

#include "core/array/error.h"
#include "core/io/bitmaps/gif_stream.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace rangelens {
namespace {

bool readGifFrameControl(GifFileType* gif, GifFrame& frame) {
    int code = 0;
    GifByteType* block = nullptr;
    if (DGifGetExtension(gif, &code, &block) == GIF_ERROR)
        return false;
    GraphicsControlBlock control = {};
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
        frame.transparentIndex = control.TransparentColor;
        frame.keepsCanvas = control.DisposalMode <= DISPOSE_DO_NOT || control.DisposalMode == DISPOSE_PREVIOUS;
    }
    while (block != nullptr)
        if (DGifGetExtensionNext(gif, &block) == GIF_ERROR)
            return false;
    return true;
}

bool readGifFramePixels(GifFileType* gif, GifFrame& frame) {
    const GifImageDesc& place = gif->Image;
    if (DGifGetImageDesc(gif) == GIF_ERROR || place.Width <= 0 || place.Height <= 0)
        return false;
    ArrayBuilder indices(DType::UInt8, {place.Height, place.Width});
    for (const Index row : storedGifRows(place))
        if (DGifGetLine(gif, indices.data<GifPixelType>() + row * place.Width, place.Width) == GIF_ERROR)
            return false;
    frame.top = place.Top;
    frame.left = place.Left;
    frame.indices = std::move(indices).finish();
    frame.colours = gifColours(place.ColorMap != nullptr ? place.ColorMap : gif->SColorMap);
    return true;
}

} // namespace

bool GifFrames::fitsCanvas(const GifFrame& frame) const {
    return frame.top + frame.indices.dim(0) <= height && frame.left + frame.indices.dim(1) <= width;
}

Array GifFrames::background() const {
    const std::vector<double> colour(backgroundColour.begin(), backgroundColour.end());
    return Array::of(colour, {1, 1, 4}, DType::UInt8).broadcastTo({height, width, 4});
}

Array GifFrames::painted(const GifFrame& frame, const Array& canvas) const {
    ArrayBuilder result(DType::UInt8, canvas.shape());
    std::memcpy(result.bytes().data(), canvas.contiguous().data<std::byte>(), result.bytes().size());
    const Index rows = std::min(frame.indices.dim(0), height - frame.top);
    const Index columns = std::min(frame.indices.dim(1), width - frame.left);
    for (Index y = 0; y < rows; ++y) {
        const auto* indices = frame.indices.data<std::uint8_t>() + y * frame.indices.dim(1);
        for (Index x = 0; x < columns; ++x) {
            if (std::cmp_equal(indices[x], frame.transparentIndex))
                continue;
            if (indices[x] >= frame.colours.size())
                throw Unsupported("This GIF uses a colour that its palette lacks, so the result is not defined");
            result.data<Rgba>()[(frame.top + y) * width + frame.left + x] = frame.colours[indices[x]];
        }
    }
    return std::move(result).finish();
}

std::optional<GifFrames> readGifFrames(std::string_view content) {
    const GifStream gif = openGif(content);
    if (!gif)
        return {};
    GifFrames result = {gif->SHeight, gif->SWidth};
    if (const std::vector<Rgba> colours = gifColours(gif->SColorMap); gif->SBackGroundColor < std::ssize(colours))
        std::copy_n(colours[gif->SBackGroundColor].begin(), 3, result.backgroundColour.begin());
    GifFrame frame;
    for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != TERMINATE_RECORD_TYPE;) {
        if (DGifGetRecordType(gif.get(), &record) == GIF_ERROR ||
            (record == EXTENSION_RECORD_TYPE && !readGifFrameControl(gif.get(), frame)) ||
            (record == IMAGE_DESC_RECORD_TYPE && !readGifFramePixels(gif.get(), frame)))
            return {};
        if (record == IMAGE_DESC_RECORD_TYPE)
            result.frames.push_back(std::exchange(frame, {}));
    }
    return result.frames.empty() ? std::nullopt : std::optional(std::move(result));
}

} // namespace rangelens
