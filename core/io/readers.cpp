#include "core/io/readers.h"

#include "core/array/error.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

constexpr std::array readers = {&pngReader, &jpegReader, &npyReader};

/// What a failed download or checkout leaves in place of a picture.
std::string_view impostorHint(std::string_view start) {
    if (start.starts_with("version https://git-lfs"))
        return "it is a Git LFS pointer (run `git lfs pull`), ";
    if (start.starts_with("<html") || start.starts_with("<!DOCTYPE html") || start.starts_with("<!doctype html"))
        return "it is a web page, ";
    return "its content is ";
}

} // namespace

Shape imageShape(Index height, Index width, Mode mode) {
    return bandCount(mode) == 1 ? Shape{height, width} : Shape{height, width, bandCount(mode)};
}

const Reader& readerFor(const ByteSource& source) {
    if (source.size() == 0)
        throw FileError("the file is empty");
    const std::string start = source.text(0, std::min<Index>(source.size(), 64));
    std::string formats;
    for (const Reader* reader : readers) {
        if (reader->recognises(start))
            return *reader;
        formats += fmt::format("{}{}", formats.empty() ? "" : ", ", reader->format);
    }
    throw FileError("{}not in a format that RangeLens reads ({})", impostorHint(start), formats);
}

} // namespace rangelens
