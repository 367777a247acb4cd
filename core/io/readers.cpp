#include "core/io/readers.h"

#include "core/array/error.h"
#include "core/array/listing.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

// A .safetensors file starts with a length, which may spell another format's mark. A .pt file is a kind of zip file.
constexpr std::array readers = {&pngReader,  &safetensorsReader, &jpegReader, &tiffReader,  &bmpReader, &gifReader,
                                &webpReader, &pnmReader,         &npyReader,  &torchReader, &npzReader};

/// Empty unless the content is of a well-known format that RangeLens lacks.
std::string_view foreignFormat(std::string_view start) {
    using namespace std::string_view_literals;
    struct Mark {
        std::size_t offset;
        std::string_view bytes;
        std::string_view format;
    };
    static constexpr auto marks = std::to_array<Mark>({
        {4, "ftypavi", "an AVIF image"},
        {4, "ftyphei", "a HEIC image"},
        {4, "ftypmif1", "a HEIF image"},
        {4, "ftyp", "a video"},
        {4, "jP  ", "a JPEG 2000 image"},
        {0, "\xff\x4f\xff\x51", "a JPEG 2000 image"},
        {4, "JXL ", "a JPEG XL image"},
        {0, "\xff\x0a", "a JPEG XL image"},
        {128, "DICM", "a DICOM file"},
        {344, "n+1\0"sv, "a NIfTI volume"},
        {4, "n+2\0"sv, "a NIfTI volume"},
        {0, "NRRD", "an NRRD volume"},
        {0, "SIMPLE  =", "a FITS file"},
        {0, "v/1\x01", "an OpenEXR image"},
        {0, "#?RADIANCE", "a Radiance HDR image"},
        {0, "PF\n", "a colour PFM image"},
        {0, "P7\n", "a PAM image"},
        {0, "8BPS", "a Photoshop document"},
        {0, "qoif", "a QOI image"},
        {0, "%PDF", "a PDF document"},
        {0, "<svg", "an SVG drawing"},
        {0, "\x89HDF", "an HDF5 file"},
        {0, "MATLAB", "a MATLAB file"},
        {0, "\x1f\x8b", "a gzip file, such as a .nii.gz volume"},
        {0, "\x80\x04\x95", "a Python pickle"},
        {0, "\x80\x05\x95", "a Python pickle"},
    });
    for (const Mark& mark : marks)
        if (start.size() > mark.offset && start.substr(mark.offset).starts_with(mark.bytes))
            return mark.format;
    return {};
}

/// What a failed download or checkout leaves in place of a picture.
std::string_view impostorHint(std::string_view start) {
    if (start.starts_with("version https://git-lfs"))
        return "it is a Git LFS pointer (run `git lfs pull`), ";
    if (start.starts_with("<html") || start.starts_with("<!DOCTYPE html") || start.starts_with("<!doctype html"))
        return "it is a web page, ";
    return "its content is ";
}

} // namespace

std::vector<std::string_view> readableExtensions(std::optional<Reader::Holds> holding) {
    std::vector<std::string_view> extensions;
    for (const Reader* reader : readers)
        if (holding.value_or(reader->holds) == reader->holds)
            extensions.append_range(reader->extensions);
    return extensions;
}

Shape imageShape(Index height, Index width, Mode mode) {
    return bandCount(mode) == 1 ? Shape{height, width} : Shape{height, width, bandCount(mode)};
}

bool isGreyRamp(const Palette& palette) {
    for (std::size_t i = 0; i < palette.colours.size(); ++i)
        if (const Rgba& colour = palette.colours[i]; colour[0] != i || colour[1] != i || colour[2] != i)
            return false;
    return true;
}

const Reader* readerRecognising(std::string_view start) {
    const auto* found = std::ranges::find_if(readers, [&](const Reader* reader) { return reader->recognises(start); });
    return found != readers.end() ? *found : nullptr;
}

const Reader& readerFor(const ByteSource& source) {
    if (source.size() == 0)
        throw FileError("the file is empty");
    const std::string start = source.text(0, std::min<Index>(source.size(), 512));
    if (const Reader* reader = readerRecognising(start))
        return *reader;
    if (const std::string_view format = foreignFormat(start); !format.empty())
        throw FileError("it is {}, which RangeLens does not read. Load it in Python and save it with np.save", format);
    throw FileError("{}not in a format that RangeLens reads ({})", impostorHint(start),
                    listed(readers, &Reader::format));
}

} // namespace rangelens
