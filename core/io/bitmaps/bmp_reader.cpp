#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/io/bytes.h"
#include "core/io/readers.h"
#include "core/io/samples.h"

#include <algorithm>
#include <bit>

namespace rangelens {
namespace {

enum BmpCompression : std::uint8_t { BmpRaw, BmpRle8, BmpRle4, BmpBitFields };
/// The bits of red, green, blue and alpha.
using BmpMasks = std::array<std::uint32_t, 4>;

struct BmpHeader {
    Index width = 0;
    Index height = 0;
    bool isTopDown = false;
    int bits = 0;
    std::uint32_t compression = BmpRaw;
    BmpMasks masks = {};
    Palette palette;
    Index pixelOffset = 0;

    Index stride() const { return (width * bits + 31) / 32 * 4; }
    Index storedRow(Index y) const { return isTopDown ? y : height - 1 - y; }
};

std::uint32_t bmpNumber(const ByteSource& source, Index offset, Index size = 4) {
    return littleEndian(source.text(offset, size));
}

/// Only the layouts that Pillow reads.
BmpMasks readBmpMasks(const ByteSource& source, const BmpHeader& header, Index headerSize) {
    constexpr BmpMasks bgr = {0xFF0000, 0xFF00, 0xFF, 0};
    constexpr BmpMasks bgra = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    constexpr BmpMasks bgr555 = {0x7C00, 0x3E0, 0x1F, 0};
    constexpr std::array<std::pair<int, BmpMasks>, 10> known = {{
        {16, bgr555},
        {16, {0xF800, 0x7E0, 0x1F, 0}},
        {24, bgr},
        {32, bgr},
        {32, bgra},
        {32, {0xFF000000, 0xFF0000, 0xFF00, 0}},
        {32, {0xFF000000, 0xFF00, 0xFF, 0}},
        {32, {0xFF000000, 0xFF0000, 0xFF00, 0xFF}},
        {32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
        {32, {0xFF000000, 0xFF00, 0xFF, 0xFF0000}},
    }};
    if (header.compression == BmpRaw)
        return header.bits == 16 ? bgr555 : bgr;
    BmpMasks masks = {};
    for (int band = 0; band < (header.bits == 32 && headerSize >= 56 ? 4 : 3); ++band)
        masks[band] = bmpNumber(source, 54 + 4 * band);
    if (masks == BmpMasks{})
        masks = bgra;
    if (!std::ranges::contains(known, std::pair(header.bits, masks)))
        throw FileError("the BMP has a layout of bit fields that Pillow does not read");
    return masks;
}

void readBmpPalette(const ByteSource& source, BmpHeader& header, Index headerSize) {
    const Index entrySize = headerSize == 12 ? 3 : 4;
    const Index declared = headerSize == 12 ? 0 : bmpNumber(source, 46);
    const Index count = declared != 0 ? declared : Index{1} << header.bits;
    if (count > 256)
        throw FileError("the BMP's palette is damaged: it claims {} colours", count);
    for (Index i = 0; i < count; ++i) {
        const auto bgr = std::bit_cast<Rgba>(bmpNumber(source, 14 + headerSize + i * entrySize, 3));
        header.palette.colours.push_back({bgr[2], bgr[1], bgr[0], 255});
    }
    if (header.pixelOffset == 14 + headerSize)
        header.pixelOffset += count * entrySize;
}

BmpHeader readBmpHeader(const ByteSource& source) {
    const Index size = bmpNumber(source, 14);
    if (!std::ranges::contains(std::array{12, 40, 52, 56, 64, 108, 124}, size))
        throw FileError("the BMP header has a size of {}, which Pillow does not read", size);
    const bool isOld = size == 12;
    const Index height = isOld ? Index{bmpNumber(source, 20, 2)} : static_cast<std::int32_t>(bmpNumber(source, 22));
    BmpHeader header;
    header.width = bmpNumber(source, 18, isOld ? 2 : 4);
    header.height = std::abs(height);
    header.isTopDown = height < 0;
    header.bits = static_cast<int>(bmpNumber(source, isOld ? 24 : 28, 2));
    header.compression = isOld ? 0 : bmpNumber(source, 30);
    header.pixelOffset = bmpNumber(source, 10) != 0 ? bmpNumber(source, 10) : 14 + size;
    const bool isRunLength = header.compression == BmpRle8 || header.compression == BmpRle4;
    if (header.width == 0 || height == 0)
        throw FileError("the BMP has no pixels");
    if (!std::ranges::contains(std::array{1, 4, 8, 16, 24, 32}, header.bits) || header.compression > BmpBitFields ||
        (header.bits > 8 ? isRunLength : header.compression == BmpBitFields))
        throw FileError("the BMP has {} bits and compression {}, which Pillow does not read", header.bits,
                        header.compression);
    checkShape({header.height, header.width});
    if (header.bits <= 8)
        readBmpPalette(source, header, size);
    else
        header.masks = readBmpMasks(source, header, size);
    if (!isRunLength)
        source.require(header.pixelOffset,
                       (header.height - 1) * header.stride() + (header.width * header.bits + 7) / 8);
    return header;
}

Mode bmpMode(const BmpHeader& header) {
    if (header.bits > 8)
        return header.masks[3] != 0 ? Mode::RGBA : Mode::RGB;
    if (header.palette.colours.size() == 2)
        return header.palette.colours == std::vector<Rgba>{{0, 0, 0, 255}, {255, 255, 255, 255}} ? Mode::Bilevel
                                                                                                 : Mode::P;
    return isGreyRamp(header.palette) ? Mode::L : Mode::P;
}

void unpackBmpColours(const BmpHeader& header, const char* row, int bands, std::uint8_t* into) {
    const Index size = header.bits / 8;
    const Index width = header.width;
    for (int band = 0; band < bands; ++band) {
        const int shift = std::countr_zero(header.masks[band]);
        const std::uint32_t top = header.masks[band] >> shift;
        if (top == 255)
            for (Index x = 0; x < width; ++x)
                into[x * bands + band] = row[x * size + shift / 8];
        else
            for (Index x = 0; x < width; ++x)
                into[x * bands + band] = (littleEndian({row + x * size, 2}) >> shift & top) * 255 / top;
    }
}

void decodeBmpRows(const BmpHeader& header, std::string_view stored, Mode mode, std::uint8_t* pixels) {
    // Pillow goes by the mode alone once it has dropped a grey palette.
    const int bits = mode == Mode::Bilevel ? 1 : (mode == Mode::L ? 8 : header.bits);
    if (bits > header.bits)
        throw FileError("Pillow misreads a {}-bit BMP whose palette is a grey ramp. Save it as PNG", header.bits);
    const int bands = bandCount(mode);
    parallelFor(header.height, 1 + (Index{1} << 18) / header.width, [&](Index begin, Index end) {
        for (Index y = begin; y < end; ++y) {
            const char* row = stored.data() + header.storedRow(y) * header.stride();
            if (bits > 8)
                unpackBmpColours(header, row, bands, pixels + y * header.width * bands);
            else
                unpackSamples(row, bits, header.width, pixels + y * header.width);
        }
    });
}

/// Run-length coding, with Pillow's treatment of runs that do not fit. Skipped pixels are 0.
class BmpRuns {
public:
    BmpRuns(const BmpHeader& header, std::string_view stored) : header_(header), stored_(stored) {}

    void decode(std::span<std::uint8_t> pixels) {
        pixels_ = pixels;
        while (written_ < std::ssize(pixels)) {
            const int count = next();
            const int code = next();
            if (count > 0)
                repeat(code, std::clamp<Index>(header_.width - x_, 0, count));
            else if (code == 0)
                skip((header_.width - written_ % header_.width) % header_.width);
            else if (code == 1)
                throw FileError("the BMP's pixels end before its last row");
            else if (code == 2)
                jump();
            else
                copy(code);
        }
    }

private:
    bool hasNibbles() const { return header_.compression == BmpRle4; }

    int next() {
        if (position_ >= stored_.size())
            throw FileError("the file is truncated");
        return static_cast<std::uint8_t>(stored_[position_++]);
    }

    void put(int pixel) {
        if (written_ < std::ssize(pixels_))
            pixels_[written_++] = static_cast<std::uint8_t>(pixel);
    }

    void repeat(int code, Index count) {
        for (Index i = 0; i < count; ++i)
            put(hasNibbles() ? code >> (i % 2 == 0 ? 4 : 0) & 15 : code);
        x_ += count;
    }

    void skip(Index count) {
        count = std::min(count, std::ssize(pixels_) - written_);
        std::fill_n(pixels_.begin() + written_, count, 0);
        written_ += count;
        x_ = written_ % header_.width;
    }

    void jump() {
        const int right = next();
        skip(right + next() * header_.width);
    }

    void copy(int count) {
        const Index end = x_ + count;
        const int perByte = hasNibbles() ? 2 : 1;
        for (int i = 0; i < count / perByte; ++i)
            repeat(next(), perByte);
        x_ = end;
        position_ += (header_.pixelOffset + position_) % 2;
    }

    const BmpHeader& header_;
    std::string_view stored_;
    std::span<std::uint8_t> pixels_;
    std::size_t position_ = 0;
    Index written_ = 0;
    Index x_ = 0;
};

Value readBmp(ByteSource& source) {
    const BmpHeader header = readBmpHeader(source);
    source.require(header.pixelOffset, 1);
    const std::string_view stored = source.whole().substr(header.pixelOffset);
    const Mode mode = bmpMode(header);
    const ImageInfo info = {.palette = mode == Mode::P ? std::optional(header.palette) : std::nullopt};
    ArrayBuilder pixels(dtypeOfMode(mode), imageShape(header.height, header.width, mode));
    if (header.compression == BmpRaw || header.compression == BmpBitFields) {
        decodeBmpRows(header, stored, mode, pixels.data<std::uint8_t>());
        return Value::pil(std::move(pixels).finish(), mode, info);
    }
    if (mode == Mode::Bilevel)
        throw FileError("Pillow does not read a run-length coded BMP in black and white. Save it as PNG");
    BmpRuns(header, stored).decode({pixels.data<std::uint8_t>(), pixels.bytes().size()});
    const Array rows = std::move(pixels).finish();
    return Value::pil(header.isTopDown ? rows : rows.flipped(0).contiguous(), mode, info);
}

} // namespace

const Reader bmpReader = {
    "BMP", {".bmp"}, Reader::Holds::Image, [](std::string_view start) { return start.starts_with("BM"); }, readBmp};

} // namespace rangelens
