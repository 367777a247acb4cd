#pragma once

#include "core/io/decoded.h"
#include "core/io/input_file.h"

/// PNG as libpng reads it, which is stricter than Pillow, keeps 16 bits, and minds gamma on the way to grey.
namespace rangelens {

struct PngOutline {
    int depth = 8;
    /// In a pixel of the file.
    Index channels = 1;
    bool hasPalette = false;
    bool hasColour = false;
    bool hasAlpha = false;
    bool hasTransparency = false;
    bool isAnimated = false;
};

struct PngRequest {
    /// Grey, grey and alpha, RGB or RGBA. Zero gives the samples as stored, even if they are palette indices.
    Index channels = 0;
    bool keepsDepth = true;
    /// Whether a transparent colour becomes alpha. A palette's transparency always does.
    bool transparencyAsAlpha = false;
    double redWeight = 0;
    /// Whether damage and EXIF after the pixels count.
    bool readsToEnd = false;
};

// These are empty if libpng refuses the file.
std::optional<PngOutline> outlinePng(std::string_view content);
std::optional<Decoded> decodePngSamples(const InputFile& file, std::string_view content, const PngRequest& request);

} // namespace rangelens
