#include "core/io/png/png_samples.h"

#include "core/array/error.h"
#include "core/io/bytes.h"
#include "core/io/inflate.h"
#include "core/io/orientation.h"
#include "core/io/png/png_chunks.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include <libdeflate.h>
#include <png.h>

namespace rangelens {
namespace {

/// Unwinds through libpng, which is made to be left at its error handler.
struct LibpngRefusal : std::exception {};

class Libpng {
public:
    explicit Libpng(std::string_view content) : rest_(content) {
        png = png_create_read_struct(
            PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, png_const_charp) { throw LibpngRefusal(); },
            [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
        if (info == nullptr)
            throw std::bad_alloc();
        png_set_read_fn(png, &rest_, readBytes);
        // Older versions of libpng take a gamma from a profile that they recognise; those of cv2 and torchvision do
        // not.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, reinterpret_cast<png_const_bytep>("iCCP"), 1);
    }
    ~Libpng() { png_destroy_read_struct(&png, &info, nullptr); }
    Libpng(const Libpng&) = delete;
    Libpng& operator=(const Libpng&) = delete;

    PngOutline readOutline() const {
        png_read_info(png, info);
        const int type = png_get_color_type(png, info);
        return {png_get_bit_depth(png, info),         png_get_channels(png, info),
                (type & PNG_COLOR_MASK_PALETTE) != 0, (type & PNG_COLOR_MASK_COLOR) != 0,
                (type & PNG_COLOR_MASK_ALPHA) != 0,   png_get_valid(png, info, PNG_INFO_tRNS) != 0};
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    static void readBytes(png_structp reader, png_bytep target, std::size_t count) {
        auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
        if (count > rest.size())
            throw LibpngRefusal();
        std::memcpy(target, rest.data(), count);
        const std::string_view bytes = rest.substr(0, count);
        rest.remove_prefix(count);
        // libpng would clear as much memory as a chunk claims, and only then find it cut.
        if ((png_get_io_state(reader) & PNG_IO_CHUNK_HDR) != 0 && !bytes.ends_with("IDAT") &&
            bigEndian(bytes.substr(0, 4)) > rest.size())
            throw LibpngRefusal();
    }

    std::string_view rest_;
};

struct PngSurvey {
    bool isIntact = false;
    bool isAnimated = false;
    std::string_view exif;
};

/// Goes through the chunks: all of them, or those before the pixels.
PngSurvey surveyPng(std::string_view content, bool toEnd) {
    PngSurvey survey;
    for (content.remove_prefix(pngSignature.size()); content.size() >= 12;) {
        const std::size_t size = bigEndian(content.substr(0, 4));
        const std::string_view type = content.substr(4, 4);
        if ((type == "IDAT" && !toEnd) || size > content.size() - 12)
            break;
        const bool isSound = bigEndian(content.substr(8 + size, 4)) == libdeflate_crc32(0, &content[4], 4 + size);
        if (!isSound && (type == "IDAT" || type == "IEND"))
            break;
        if (type == "acTL")
            survey.isAnimated = bigEndian(content.substr(8, 4)) > 1;
        if (type == "eXIf" && isSound && survey.exif.empty())
            survey.exif = content.substr(8, size);
        survey.isIntact = type == "IEND";
        content.remove_prefix(survey.isIntact ? content.size() : 12 + size);
    }
    return survey;
}

/// Whether the file's own reader, which is faster, gives the same. It would fill missing rows with black.
bool ownPngReaderAgrees(const InputFile& file, std::string_view content) {
    try {
        const Array& pixels = file.value().array;
        if (std::ranges::max(pixels.selected(0, pixels.dim(0) - 1).toDoubles()) > 0)
            return true;
        const ArrayBuilder rows(DType::UInt8, {pixels.size() * byteSize(pixels.dtype()) + pixels.dim(0)});
        return inflateInto(readPngChunks(content).stream, rows.bytes()).outcome == Inflated::Outcome::Full;
    } catch (const FileError&) {
        return false;
    }
}

void requestPngChannels(png_structp png, const PngOutline& stored, const PngRequest& request) {
    const bool wantsAlpha = request.channels % 2 == 0;
    if (stored.hasPalette)
        png_set_palette_to_rgb(png);
    if (!wantsAlpha)
        png_set_strip_alpha(png);
    else if (stored.hasTransparency && (request.transparencyAsAlpha || stored.hasPalette))
        png_set_tRNS_to_alpha(png);
    else if (!stored.hasAlpha)
        png_set_add_alpha(png, (1 << stored.depth) - 1, PNG_FILLER_AFTER);
    if (request.channels >= 3 && !stored.hasColour)
        png_set_gray_to_rgb(png);
    if (request.channels < 3 && stored.hasColour)
        png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, request.redWeight, 0.587);
}

Array readWithLibpng(const Libpng& reader, const PngOutline& stored, const PngRequest& request) {
    png_structp png = reader.png;
    if (stored.depth < 8 && !stored.hasColour)
        png_set_expand_gray_1_2_4_to_8(png);
    if (!request.keepsDepth)
        png_set_strip_16(png);
    else if constexpr (std::endian::native == std::endian::little)
        png_set_swap(png);
    if (request.channels != 0)
        requestPngChannels(png, stored, request);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader.info);

    const Index height = png_get_image_height(png, reader.info);
    ArrayBuilder pixels(png_get_bit_depth(png, reader.info) == 16 ? DType::UInt16 : DType::UInt8,
                        {height, png_get_image_width(png, reader.info), png_get_channels(png, reader.info)});
    const Index rowBytes = std::ssize(pixels.bytes()) / height;
    for (Index row = 0; row < passes * height; ++row)
        png_read_row(png, pixels.data<png_byte>() + row % height * rowBytes, nullptr);
    if (request.readsToEnd)
        png_read_end(png, nullptr);
    return std::move(pixels).finish();
}

ImageInfo pngInfoIfSound(std::string_view content) {
    try {
        return readPngChunks(content).info;
    } catch (const FileError&) {
        return {};
    }
}

} // namespace

std::optional<PngOutline> outlinePng(std::string_view content) {
    try {
        PngOutline outline = Libpng(content).readOutline();
        outline.isAnimated = surveyPng(content, false).isAnimated;
        return outline;
    } catch (const LibpngRefusal&) {
        return {};
    }
}

std::optional<Decoded> decodePngSamples(const InputFile& file, std::string_view content, const PngRequest& request) {
    try {
        const Libpng reader(content);
        const PngOutline stored = reader.readOutline();
        const PngSurvey survey = surveyPng(content, true);
        const std::string_view exif = request.readsToEnd ? survey.exif : surveyPng(content, false).exif;
        const int orientation = OrientationMetadata{.exif = std::string(exif)}.orientation();

        const Index channels = request.channels == 0 ? stored.channels : request.channels;
        const bool isAsStored =
            request.channels == 0 ||
            (!stored.hasPalette && (channels == stored.channels || (channels == 3 && stored.channels != 2)));
        const bool keepsBits = stored.depth == 8 || (stored.depth == 16 && stored.channels == 1 && request.keepsDepth);
        if (!keepsBits || !isAsStored || !survey.isIntact || !ownPngReaderAgrees(file, content))
            return Decoded{readWithLibpng(reader, stored, request), pngInfoIfSound(content), orientation};
        const Array& own = file.value().array;
        const Array pixels = own.ndim() == 2 ? own.withNewAxis(2).broadcastTo({own.dim(0), own.dim(1), channels})
                                             : own.sliced(2, {0, channels});
        return Decoded{pixels, *file.value().info, orientation};
    } catch (const LibpngRefusal&) {
        return {};
    }
}

} // namespace rangelens
