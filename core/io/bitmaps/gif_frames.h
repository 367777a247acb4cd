#pragma once

#include "core/array/value.h"

namespace rangelens {

struct GifFrame {
    Index top = 0;
    Index left = 0;
    /// HxW.
    Array indices;
    std::vector<Rgba> colours;
    int transparentIndex = -1;
    /// Whether its disposal method is other than "restore to background" or an undefined one.
    bool keepsCanvas = true;

    bool hasTransparency() const { return transparentIndex >= 0; }
};

/// Every frame of a GIF, for the libraries that paint them in colour.
struct GifFrames {
    Index height = 0;
    Index width = 0;
    Rgba backgroundColour = {};
    /// At least one.
    std::vector<GifFrame> frames;

    bool fitsCanvas(const GifFrame& frame) const;
    // Canvases are HxWx4, and transparent where nothing was painted.
    Array background() const;
    Array painted(const GifFrame& frame, const Array& canvas) const;
};

/// Empty if giflib refuses the file.
std::optional<GifFrames> readGifFrames(std::string_view content);

} // namespace rangelens
