#include "core/array/error.h"
#include "core/io/readers.h"
#include "core/io/shared_library.h"

#include <algorithm>

#include <gif_lib.h>

#define GIFLIB(name) RANGELENS_FUNCTION_IN(Codec::Gif, name)

namespace rangelens {
namespace {

int feedGif(GifFileType* gif, GifByteType* into, int count) {
    std::string_view& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t copied = rest.copy(reinterpret_cast<char*>(into), count);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
}

void closeGif(GifFileType* gif) {
    GIFLIB(DGifCloseFile)(gif, nullptr);
}

void requireGif(bool isSound) {
    if (!isSound)
        throw FileError("the GIF data is truncated or damaged");
}

/// Reads up to the first frame's pixels, and gives its transparent index.
std::optional<int> seekFirstGifFrame(GifFileType* gif) {
    std::optional<int> transparent;
    for (;;) {
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        // Pillow skips stray bytes between the records.
        requireGif(GIFLIB(DGifGetRecordType)(gif, &record) == GIF_OK || gif->Error == D_GIF_ERR_WRONG_RECORD);
        if (record == TERMINATE_RECORD_TYPE)
            throw FileError("the GIF holds no picture");
        if (record == IMAGE_DESC_RECORD_TYPE) {
            requireGif(GIFLIB(DGifGetImageDesc)(gif) == GIF_OK && gif->Image.Width > 0 && gif->Image.Height > 0);
            return transparent;
        }
        if (record != EXTENSION_RECORD_TYPE)
            continue;
        int code = 0;
        GifByteType* block = nullptr;
        requireGif(GIFLIB(DGifGetExtension)(gif, &code, &block) == GIF_OK);
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr && block[0] >= 4 && (block[1] & 1) != 0)
            transparent = block[4];
        while (block != nullptr)
            requireGif(GIFLIB(DGifGetExtensionNext)(gif, &block) == GIF_OK);
    }
}

void decodeGifFrame(GifFileType* gif, Index canvasWidth, std::uint8_t* canvas) {
    using Passes = std::vector<std::pair<int, int>>;
    const GifImageDesc& frame = gif->Image;
    for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        for (int y = first; y < frame.Height; y += step)
            requireGif(GIFLIB(DGifGetLine)(gif, canvas + (frame.Top + y) * canvasWidth + frame.Left, frame.Width) ==
                       GIF_OK);
}

Palette gifPalette(const ColorMapObject* map) {
    Palette palette;
    if (map != nullptr)
        for (const GifColorType& colour : std::span(map->Colors, map->ColorCount))
            palette.colours.push_back({colour.Red, colour.Green, colour.Blue, 255});
    return palette;
}

Value readGif(ByteSource& source) {
    std::string_view rest = source.whole();
    const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(GIFLIB(DGifOpen)(&rest, feedGif, nullptr), closeGif);
    requireGif(gif != nullptr);
    const std::optional<int> transparent = seekFirstGifFrame(gif.get());
    const GifImageDesc& frame = gif->Image;
    const Index width = std::max(gif->SWidth, frame.Left + frame.Width);
    ArrayBuilder pixels(DType::UInt8, {std::max(gif->SHeight, frame.Top + frame.Height), width});
    std::ranges::fill(pixels.bytes(), static_cast<std::byte>(transparent.value_or(0)));
    decodeGifFrame(gif.get(), width, pixels.data<std::uint8_t>());

    const Palette palette = gifPalette(frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap);
    const Mode mode = isGreyRamp(palette) ? Mode::L : Mode::P;
    ImageInfo info;
    if (mode == Mode::P)
        info.palette = palette;
    if (transparent && mode == Mode::P) {
        info.transparency.assign(*transparent, 255);
        info.transparency.push_back(0);
    } else if (transparent) {
        info.transparency = {*transparent};
    }
    return Value::pil(std::move(pixels).finish(), mode, info);
}

} // namespace

const Reader gifReader = {
    "GIF", [](std::string_view start) { return start.starts_with("GIF87a") || start.starts_with("GIF89a"); }, readGif};

} // namespace rangelens
