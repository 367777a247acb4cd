// PNG is decoded here, on libdeflate, because libpng takes several times as long over a label mask, and refuses some
// files that Pillow opens.

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/io/inflate.h"
#include "core/io/png/png_chunks.h"
#include "core/io/png/png_filters.h"
#include "core/io/readers.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

/// The pixels that are stored together: all of them, or one of the seven grids of an interlaced file.
struct PngPass {
    Range rows;
    Range columns;
};

std::vector<PngPass> pngPasses(const PngHeader& header) {
    std::vector<PngPass> passes;
    const auto add = [&](Index top, Index left, Index down, Index across) {
        if (top < header.height && left < header.width)
            passes.push_back({{top, (header.height - top + down - 1) / down, down},
                              {left, (header.width - left + across - 1) / across, across}});
    };
    const Index coarsest = header.isInterlaced ? 8 : 1;
    add(0, 0, coarsest, coarsest);
    for (Index step = coarsest; step > 1; step /= 2) {
        add(0, step / 2, step, step);
        add(step / 2, 0, step, step / 2);
    }
    return passes;
}

ArrayBuilder inflatePngRows(const PngContent& content, const std::vector<PngPass>& passes) {
    using enum Inflated::Outcome;
    Index size = 0;
    for (const PngPass& pass : passes)
        size += pass.rows.count * (1 + content.header.rowBytes(pass.columns.count));
    ArrayBuilder rows(DType::UInt8, {size});
    const Inflated inflated = inflateInto(content.stream, rows.bytes());
    if (inflated.outcome == Damaged)
        throw FileError("the PNG data is damaged: its pixels cannot be decompressed");

    // Pillow leaves the rest black if the stream is properly closed after a whole row.
    const bool endsAfterRow = inflated.outcome == Ended && inflated.size > 0 && !content.header.isInterlaced &&
                              inflated.size % (1 + content.header.rowBytes(content.header.width)) == 0;
    if (inflated.outcome != Full && !endsAfterRow)
        throw FileError("the file is truncated: the PNG data ends before the picture does");
    std::ranges::fill(rows.bytes().subspan(inflated.size), std::byte{0});
    return rows;
}

void unpackPngBits(const PngHeader& header, const std::uint8_t* row, Index count, std::uint8_t* pixels) {
    const int depth = header.depth;
    const int highest = (1 << depth) - 1;
    const int gain = header.mode == Mode::L ? 255 / highest : 1;
    for (Index i = 0; i < count; ++i)
        pixels[i] = (row[i * depth >> 3] >> (8 - depth - (i * depth & 7)) & highest) * gain;
}

/// From `count` pixels of the file to those of Pillow's mode.
void unpackPngRow(const PngHeader& header, const std::uint8_t* row, Index count, std::uint8_t* pixels) {
    const Index samples = count * header.samples;
    if (header.depth < 8) {
        unpackPngBits(header, row, count, pixels);
    } else if (header.depth == 8) {
        std::copy_n(row, samples, pixels);
    } else if (header.mode == Mode::I16) {
        for (Index i = 0; i < 2 * count; i += 2) {
            pixels[i] = row[i + 1];
            pixels[i + 1] = row[i];
        }
    } else if (header.samples == 2) {
        for (Index i = 0; i < 4 * count; i += 4) {
            std::fill_n(pixels + i, 3, row[i]);
            pixels[i + 3] = row[i + 2];
        }
    } else {
        for (Index i = 0; i < samples; ++i)
            pixels[i] = row[2 * i];
    }
}

bool rowUsesLowBytes(const std::uint8_t* row, Index bytes) {
    for (Index i = 0; i < bytes; i += 2)
        if (row[i + 1] != 0 && row[i + 1] != row[i])
            return true;
    return false;
}

/// Returns where the next pass starts.
const std::uint8_t* decodePngPass(const PngHeader& header, const PngPass& pass, const std::uint8_t* filtered,
                                  std::uint8_t* picture, ImageInfo& info) {
    const Index count = pass.columns.count;
    const Index rowBytes = header.rowBytes(count);
    const Index pixelBytes = Index{bandCount(header.mode)} * byteSize(dtypeOfMode(header.mode));
    const bool isGapless = pass.columns.step == 1;
    const bool isStoredAsIs = isGapless && header.depth == 8;

    const MemoryClaim claim(2 * rowBytes + count * pixelBytes);
    std::array recent = {std::vector<std::uint8_t>(rowBytes), std::vector<std::uint8_t>(rowBytes)};
    std::vector<std::uint8_t> unpacked(count * pixelBytes);
    const std::uint8_t* above = recent[1].data();
    for (Index y = 0; y < pass.rows.count; ++y, filtered += 1 + rowBytes) {
        std::uint8_t* target =
            picture + ((pass.rows.start + y * pass.rows.step) * header.width + pass.columns.start) * pixelBytes;
        std::uint8_t* row = isStoredAsIs ? target : recent[y % 2].data();
        unfilterPngRow(filtered, above, row, rowBytes, static_cast<int>(header.rowBytes(1)));
        above = row;
        if (header.depth == 16 && header.mode != Mode::I16 && !info.hasDroppedBits)
            info.hasDroppedBits = rowUsesLowBytes(row, rowBytes);
        if (!isStoredAsIs)
            unpackPngRow(header, row, count, isGapless ? target : unpacked.data());
        for (Index x = 0; x < count && !isGapless; ++x)
            std::copy_n(&unpacked[x * pixelBytes], pixelBytes, target + x * pass.columns.step * pixelBytes);
    }
    return filtered;
}

Value readPng(ByteSource& source) {
    PngContent content = readPngChunks(source.whole());
    const PngHeader& header = content.header;
    ArrayBuilder pixels(dtypeOfMode(header.mode), imageShape(header.height, header.width, header.mode));
    const std::vector<PngPass> passes = pngPasses(header);
    const ArrayBuilder rows = inflatePngRows(content, passes);
    const std::uint8_t* filtered = rows.data<std::uint8_t>();
    for (const PngPass& pass : passes)
        filtered = decodePngPass(header, pass, filtered, pixels.data<std::uint8_t>(), content.info);
    return Value::pil(std::move(pixels).finish(), header.mode, std::move(content.info));
}

} // namespace

const Reader pngReader = {"PNG",
                          {".png"},
                          Reader::Holds::Image,
                          [](std::string_view start) { return start.starts_with(pngSignature); },
                          readPng};

} // namespace rangelens
