#include "core/io/orientation.h"

#include "core/io/bytes.h"

#include <optional>

namespace rangelens {
namespace {

std::optional<std::uint32_t> exifOrientation(std::string_view tiff) {
    using namespace std::string_view_literals;
    constexpr std::uint32_t orientationTag = 0x0112;
    constexpr std::uint32_t longType = 4;
    constexpr std::size_t entrySize = 12;

    while (tiff.starts_with("Exif\0\0"sv))
        tiff.remove_prefix(6);
    if (!tiff.starts_with("II") && !tiff.starts_with("MM"))
        return {};
    const auto number = [&](std::size_t offset, std::size_t size) -> std::uint32_t {
        if (offset + size > tiff.size())
            return 0;
        return (tiff.front() == 'M' ? bigEndian : littleEndian)(tiff.substr(offset, size));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + i * entrySize;
        if (number(entry, 2) == orientationTag)
            return number(entry + 8, number(entry + 2, 2) == longType ? 4 : 2);
    }
    return {};
}

std::optional<std::uint32_t> xmpOrientation(std::string_view xmp) {
    for (const std::string_view opening : {"tiff:Orientation=\"", "tiff:Orientation>"})
        if (const std::size_t at = xmp.find(opening); at != std::string_view::npos && at + opening.size() < xmp.size())
            return xmp[at + opening.size()] - '0';
    return {};
}

} // namespace

int OrientationMetadata::orientation() const {
    const std::uint32_t found = exifOrientation(exif).value_or(xmpOrientation(xmp).value_or(1));
    return found >= 1 && found <= 8 ? static_cast<int>(found) : 1;
}

} // namespace rangelens
