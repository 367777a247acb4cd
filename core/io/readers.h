#pragma once

#include "core/array/value.h"
#include "core/io/byte_source.h"
#include "core/io/item.h"

#include <string_view>

namespace rangelens {

/// One file format.
struct Reader {
    enum class Holds : std::uint8_t { Image, Arrays };

    std::string_view format;
    /// In lower case. They only choose the files of a folder or a dialog: the format is told from the content.
    std::vector<std::string_view> extensions;
    Holds holds;
    /// Whether a file that starts like this is of the format, damaged or not.
    bool (*recognises)(std::string_view start);
    /// Throws FileError or LimitExceeded with the cause. The caller adds the file's name.
    Value (*read)(ByteSource& source) = nullptr;
    /// In place of `read`, for a format that may hold several arrays.
    Item (*list)(ByteSource& source) = nullptr;
};

extern const Reader pngReader;
extern const Reader jpegReader;
extern const Reader tiffReader;
extern const Reader bmpReader;
extern const Reader gifReader;
extern const Reader webpReader;
extern const Reader pnmReader;
extern const Reader npyReader;
extern const Reader npzReader;
extern const Reader safetensorsReader;
extern const Reader torchReader;

/// Those of all readers, or of the ones for images or for arrays.
std::vector<std::string_view> readableExtensions(std::optional<Reader::Holds> holding = {});

/// The shape of `np.array(image)`.
Shape imageShape(Index height, Index width, Mode mode);

/// Whether each index has itself for its colour, in which case Pillow drops the palette of a BMP or GIF.
bool isGreyRamp(const Palette& palette);

/// Null if there is none for a file that starts like this.
const Reader* readerRecognising(std::string_view start);
/// Throws FileError if no reader recognises the content.
const Reader& readerFor(const ByteSource& source);

} // namespace rangelens
