#pragma once

#include "core/array/layout.h"
#include "core/array/mode.h"

#include <memory>
#include <string_view>
#include <vector>

#include <gif_lib.h>

/// What Pillow's way of reading a GIF shares with that of cv2 and torchvision.
namespace rangelens {

using GifStream = std::unique_ptr<GifFileType, void (*)(GifFileType*)>;

/// giflib takes its bytes from the front of `rest`. Null if the header is damaged.
GifStream openGif(std::string_view& rest);
/// Empty for null.
std::vector<Rgba> gifColours(const ColorMapObject* map);
/// The frame's rows, in the order in which they are stored.
std::vector<Index> storedGifRows(const GifImageDesc& frame);

} // namespace rangelens
