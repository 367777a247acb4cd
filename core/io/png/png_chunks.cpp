#include "core/io/png/png_chunks.h"

#include "core/array/error.h"
#include "core/io/bytes.h"
#include "core/io/inflate.h"
#include "core/io/orientation.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

#include <libdeflate.h>

namespace rangelens {
namespace {

struct PngChunk {
    std::string_view type;
    /// Shorter than it should be if the chunk is cut.
    std::string_view body;
    bool isCut = false;
    std::string_view checksum;
};

/// Up to `count` bytes from the front.
std::string_view takeFront(std::string_view& rest, std::size_t count) {
    const std::string_view front = rest.substr(0, count);
    rest.remove_prefix(front.size());
    return front;
}

std::string_view takeTerminated(std::string_view& rest) {
    const std::string_view text = takeFront(rest, rest.find('\0'));
    takeFront(rest, 1);
    return text;
}

/// Empty where no chunk starts.
std::optional<PngChunk> takePngChunk(std::string_view& rest) {
    const std::size_t size = bigEndian(takeFront(rest, 4));
    const std::string_view type = takeFront(rest, 4);
    if (type.size() < 4 || !std::ranges::all_of(type, [](unsigned char c) { return c < 128 && std::isalnum(c); }))
        return {};
    const std::string_view body = takeFront(rest, size);
    return PngChunk{type, body, body.size() < size, takeFront(rest, 4)};
}

PngHeader parsePngHeader(std::string_view body) {
    if (body.size() < 13 || body[11] != 0)
        throw FileError("the PNG header is damaged");
    const int depth = static_cast<std::uint8_t>(body[8]);
    const int colourType = static_cast<std::uint8_t>(body[9]);
    const auto header = [&](int samples, Mode mode, int minDepth, int maxDepth) {
        if (!std::has_single_bit(static_cast<unsigned>(depth)) || depth < minDepth || depth > maxDepth)
            throw FileError("the PNG header is damaged: colour type {} cannot have {} bits", colourType, depth);
        return PngHeader{
            bigEndian(body.substr(0, 4)), bigEndian(body.substr(4, 4)), depth, samples, body[12] != 0, mode};
    };
    const Mode shallowGrey = depth == 1 ? Mode::Bilevel : Mode::L;
    switch (colourType) {
    case 0: return header(1, depth == 16 ? Mode::I16 : shallowGrey, 1, 16);
    case 2: return header(3, Mode::RGB, 8, 16);
    case 3: return header(1, Mode::P, 1, 8);
    case 4: return header(2, depth == 16 ? Mode::RGBA : Mode::LA, 8, 16);
    case 6: return header(4, Mode::RGBA, 8, 16);
    default: throw FileError("the PNG header is damaged: there is no colour type {}", colourType);
    }
}

Palette parsePngPalette(std::string_view body) {
    if (body.size() / 3 > 256)
        throw FileError("the PNG palette has more than 256 colours");
    Palette palette;
    for (; body.size() >= 3; body.remove_prefix(3))
        palette.colours.push_back({static_cast<std::uint8_t>(body[0]), static_cast<std::uint8_t>(body[1]),
                                   static_cast<std::uint8_t>(body[2]), 255});
    return palette;
}

std::vector<int> parsePngTransparency(std::string_view body, const PngHeader& header) {
    if (header.mode == Mode::LA || header.mode == Mode::RGBA)
        return {};
    const std::size_t size = header.mode == Mode::P ? 1 : 2;
    const std::size_t count = header.mode == Mode::P ? std::min<std::size_t>(body.size(), 256) : header.samples;
    if (body.size() < count * size)
        throw FileError("the PNG's transparent colour is incomplete");
    std::vector<int> numbers(count);
    for (int& number : numbers)
        number = static_cast<int>(bigEndian(takeFront(body, size)));
    if (header.mode == Mode::Bilevel && numbers[0] != 0)
        numbers[0] = 255;
    return numbers;
}

/// The text of a tEXt, zTXt or iTXt chunk, given what follows its keyword.
std::string pngText(std::string_view type, std::string_view rest) {
    constexpr std::size_t maxTextSize = 1 << 20; // Pillow's own limit
    bool isPacked = type == "zTXt";
    if (isPacked)
        takeFront(rest, 1);
    if (type == "iTXt") {
        isPacked = !takeFront(rest, 2).starts_with('\0');
        takeTerminated(rest); // the language
        takeTerminated(rest); // the translated keyword
    }
    if (!isPacked)
        return std::string(rest);
    std::string text(maxTextSize, '\0');
    text.resize(inflateInto(rest, std::as_writable_bytes(std::span(text))).size);
    return text;
}

/// ImageMagick stores EXIF as three lines of heading, then lines of hexadecimal digits.
std::string parseRawProfile(std::string_view text) {
    for (int line = 0; line < 3; ++line)
        takeFront(text, text.find('\n') + 1);
    std::string digits(text);
    std::erase(digits, '\n');
    std::string bytes;
    for (std::size_t i = 0; i + 1 < digits.size(); i += 2) {
        std::uint8_t byte = 0;
        std::from_chars(&digits[i], &digits[i + 2], byte, 16);
        bytes.push_back(static_cast<char>(byte));
    }
    return bytes;
}

void notePngChunk(const PngChunk& chunk, PngContent& content, OrientationMetadata& metadata) {
    if (chunk.isCut)
        throw FileError("the file is truncated: it ends within the PNG chunk {}", chunk.type);
    if (chunk.type == "tRNS") {
        content.info.transparency = parsePngTransparency(chunk.body, content.header);
    } else if (chunk.type == "eXIf") {
        metadata.exif = chunk.body;
    } else if (chunk.type == "tEXt" || chunk.type == "zTXt" || chunk.type == "iTXt") {
        std::string_view rest = chunk.body;
        const std::string_view keyword = takeTerminated(rest);
        if (keyword == "XML:com.adobe.xmp" && metadata.xmp.empty())
            metadata.xmp = pngText(chunk.type, rest);
        else if (keyword == "Raw profile type exif" && metadata.exif.empty())
            metadata.exif = parseRawProfile(pngText(chunk.type, rest));
    }
}

void noteLeadingPngChunk(const PngChunk& chunk, PngContent& content, OrientationMetadata& metadata) {
    notePngChunk(chunk, content, metadata);
    const std::size_t checkedSize = chunk.type.size() + chunk.body.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the checksum runs on from the type over the body
    if (bigEndian(chunk.checksum) != libdeflate_crc32(0, chunk.type.data(), checkedSize))
        throw FileError("the PNG chunk {} is damaged: its checksum is wrong", chunk.type);
    if (chunk.type == "CgBI")
        throw FileError("it is in Apple's variant of PNG, which Pillow cannot read; export it as a standard PNG");
    if (chunk.type == "IHDR")
        content.header = parsePngHeader(chunk.body);
    else if (chunk.type == "PLTE" && content.header.mode == Mode::P)
        content.info.palette = parsePngPalette(chunk.body);
}

} // namespace

PngContent readPngChunks(std::string_view file) {
    PngContent content;
    OrientationMetadata metadata;
    std::string_view rest = file.substr(pngSignature.size());
    std::optional<PngChunk> chunk = takePngChunk(rest);
    for (; chunk && chunk->type != "IDAT" && chunk->type != "IEND"; chunk = takePngChunk(rest))
        noteLeadingPngChunk(*chunk, content, metadata);
    if (!chunk || chunk->type != "IDAT")
        throw FileError("the PNG data is truncated or damaged before its first pixel");
    if (content.header.width == 0 || content.header.height == 0)
        throw FileError("the PNG header is missing, or gives a size of zero");

    content.stream.reserve(chunk->body.size() + rest.size());
    for (; chunk && chunk->type == "IDAT"; chunk = takePngChunk(rest))
        content.stream += chunk->body;
    // Further frames of an animation are not read.
    for (; chunk && chunk->type != "IEND" && chunk->type != "fcTL"; chunk = takePngChunk(rest))
        notePngChunk(*chunk, content, metadata);
    content.info.orientation = metadata.orientation();
    return content;
}

} // namespace rangelens
