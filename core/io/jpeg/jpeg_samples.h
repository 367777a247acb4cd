#pragma once

#include "core/io/decoded.h"
#include "core/io/input_file.h"

#include <memory>

namespace rangelens {

/// Grey, RGB, or four inks as they are stored. With `asGrey`, an RGB picture gives only its luminance.
Decoded decodeJpegSamples(const InputFile& file, std::string_view content, bool asGrey);

/// A copy of the file that ends in the end marker. Throws FileError if more is missing, unless it `mayBeCut`.
std::unique_ptr<InputFile> withJpegEndMarker(const InputFile& file, std::string_view content, bool mayBeCut);

/// From the first EXIF segment, even if others come before it.
int jpegExifOrientation(std::string_view content);

/// From four stored inks to RGB, or to grey by `weights`, which add up to 65536.
Array inksToLight(const Array& inks, Index channels, int (*light)(int ink, int key), std::array<int, 3> weights);

} // namespace rangelens
