#include "core/array/error.h"
#include "core/io/bitmaps/gif_stream.h"
#include "core/io/bytes.h"
#include "core/io/readers.h"

#include <algorithm>
#include <bit>

namespace rangelens {
namespace {

void requireGif(bool isSound) {
    if (!isSound)
        throw FileError("the GIF data is truncated or damaged");
}

/// Reads up to the first frame, and gives its transparent index.
std::optional<int> seekFirstGifFrame(GifFileType* gif) {
    std::optional<int> transparent;
    for (;;) {
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        // Pillow skips stray bytes between the records.
        requireGif(DGifGetRecordType(gif, &record) == GIF_OK || gif->Error == D_GIF_ERR_WRONG_RECORD);
        if (record == TERMINATE_RECORD_TYPE)
            throw FileError("the GIF holds no picture");
        if (record == IMAGE_DESC_RECORD_TYPE)
            return transparent;
        if (record != EXTENSION_RECORD_TYPE)
            continue;
        int code = 0;
        GifByteType* block = nullptr;
        requireGif(DGifGetExtension(gif, &code, &block) == GIF_OK);
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr && block[0] >= 4 && (block[1] & 1) != 0)
            transparent = block[4];
        while (block != nullptr)
            requireGif(DGifGetExtensionNext(gif, &block) == GIF_OK);
    }
}

std::string_view takeGifBytes(std::string_view& rest, std::size_t count) {
    requireGif(rest.size() >= count);
    const std::string_view bytes = rest.substr(0, count);
    rest.remove_prefix(count);
    return bytes;
}

int takeGifNumber(std::string_view& rest, std::size_t bytes) {
    return static_cast<int>(littleEndian(takeGifBytes(rest, bytes)));
}

/// giflib refuses the code sizes above 8 that some encoders write, and Pillow reads.
void expandGifCodes(std::string_view& rest, std::span<std::uint8_t> pixels) {
    const int rootBits = takeGifNumber(rest, 1);
    constexpr int widest = 12;
    requireGif(rootBits < widest);
    const int clear = 1 << rootBits;
    // Each code stands for a stretch of the pixels before it.
    std::vector<std::span<std::uint8_t>> stretches;
    std::span<std::uint8_t> previous;
    std::string_view block;
    std::uint32_t bits = 0;
    int bitCount = 0;
    for (std::size_t done = 0; done < pixels.size();) {
        const auto next = static_cast<unsigned>(clear + 2 + stretches.size());
        const int width = previous.empty() ? rootBits + 1 : std::min<int>(std::bit_width(next), widest);
        for (; bitCount < width; bitCount += 8) {
            if (block.empty())
                block = takeGifBytes(rest, takeGifNumber(rest, 1));
            bits |= static_cast<std::uint32_t>(takeGifNumber(block, 1)) << bitCount;
        }
        const auto code = static_cast<int>(bits & ((1U << width) - 1));
        bits >>= width;
        bitCount -= width;
        if (code == clear) {
            stretches.clear();
            previous = {};
            continue;
        }
        if (!previous.empty() && next < 1U << widest)
            stretches.emplace_back(previous.data(), previous.size() + 1);
        requireGif(code != clear + 1 && code - clear - 2 < std::ssize(stretches));
        previous =
            pixels.subspan(done, code < clear ? 1 : std::min(stretches[code - clear - 2].size(), pixels.size() - done));
        for (std::size_t i = 0; i < previous.size(); ++i)
            previous[i] = code < clear ? static_cast<std::uint8_t>(code) : stretches[code - clear - 2][i];
        done += previous.size();
    }
}

void decodeGifFrame(std::string_view& rest, const GifImageDesc& frame, Index canvasWidth, std::uint8_t* canvas) {
    const ArrayBuilder rows(DType::UInt8, {frame.Height, frame.Width});
    expandGifCodes(rest, {rows.data<std::uint8_t>(), rows.bytes().size()});
    const std::uint8_t* row = rows.data<std::uint8_t>();
    for (const Index y : storedGifRows(frame)) {
        std::copy_n(row, frame.Width, canvas + (frame.Top + y) * canvasWidth + frame.Left);
        row += frame.Width;
    }
}

Value readGif(ByteSource& source) {
    std::string_view rest = source.whole();
    const GifStream gif = openGif(rest);
    requireGif(gif != nullptr);
    const std::optional<int> transparent = seekFirstGifFrame(gif.get());
    GifImageDesc frame{takeGifNumber(rest, 2), takeGifNumber(rest, 2), takeGifNumber(rest, 2), takeGifNumber(rest, 2)};
    const int flags = takeGifNumber(rest, 1);
    frame.Interlace = (flags & 0x40) != 0;
    std::string ownColours(takeGifBytes(rest, (flags & 0x80) != 0 ? 6 << (flags & 7) : 0));
    const ColorMapObject ownMap{static_cast<int>(ownColours.size() / 3), 0, false,
                                reinterpret_cast<GifColorType*>(ownColours.data())};
    requireGif(frame.Width > 0 && frame.Height > 0);
    const Index width = std::max(gif->SWidth, frame.Left + frame.Width);
    ArrayBuilder pixels(DType::UInt8, {std::max(gif->SHeight, frame.Top + frame.Height), width});
    std::ranges::fill(pixels.bytes(), static_cast<std::byte>(transparent.value_or(0)));
    decodeGifFrame(rest, frame, width, pixels.data<std::uint8_t>());

    const Palette palette = {.colours = gifColours(ownColours.empty() ? gif->SColorMap : &ownMap)};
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
    "GIF",
    {".gif"},
    Reader::Holds::Image,
    [](std::string_view start) { return start.starts_with("GIF87a") || start.starts_with("GIF89a"); },
    readGif};

} // namespace rangelens
