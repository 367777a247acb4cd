#pragma once

#include "core/array/layout.h"
#include "core/array/mode.h"

#include <string>
#include <string_view>

namespace rangelens {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

struct PngHeader {
    Index width = 0;
    Index height = 0;
    /// Bits in a sample.
    int depth = 8;
    /// Samples in a pixel of the file, which Pillow's mode need not match.
    int samples = 1;
    bool isInterlaced = false;
    Mode mode = Mode::L;

    Index rowBytes(Index pixels) const { return (pixels * samples * depth + 7) / 8; }
};

struct PngContent {
    PngHeader header;
    ImageInfo info;
    /// The zlib stream of filtered rows.
    std::string stream;
};

/// As strict as Pillow: checksums count only before the pixels, and the file may stop after them. Throws FileError.
PngContent readPngChunks(std::string_view file);

} // namespace rangelens
