#include "core/io/tiff/tiff_file.h"

#include "core/array/buffer.h"
#include "core/array/error.h"
#include "core/array/parallel.h"
#include "core/io/orientation.h"
#include "core/io/samples.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <tiffio.h>

namespace rangelens {

struct TiffCallbacks {
    static TiffFile& file(thandle_t handle) { return *static_cast<TiffFile*>(handle); }

    static tmsize_t read(thandle_t handle, void* into, tmsize_t count) {
        TiffFile& self = file(handle);
        const std::size_t copied =
            self.content_.copy(static_cast<char*>(into), count, std::min(self.position_, size(handle)));
        self.position_ += copied;
        return static_cast<tmsize_t>(copied);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        std::uint64_t& position = file(handle).position_;
        position = offset + (whence == SEEK_CUR ? position : 0) + (whence == SEEK_END ? size(handle) : 0);
        return position;
    }
    static toff_t size(thandle_t handle) { return file(handle).content_.size(); }
    static int map(thandle_t handle, void** start, toff_t* length) {
        *start = const_cast<char*>(file(handle).content_.data());
        *length = size(handle);
        return 1;
    }
    static int noteError(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format, va_list arguments) {
        std::array<char, 200> text = {};
        if (std::vsnprintf(text.data(), text.size(), format, arguments) > 0)
            file(handle).error_ = text.data();
        return 1;
    }
    /// This warning is the only sign that libtiff made up the ExtraSamples tag.
    static int noteWarning(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                           va_list /*arguments*/) {
        if (std::string_view(format).starts_with("Sum of Photometric"))
            file(handle).lacksExtras_ = true;
        return 1;
    }
};

/// The strips or tiles of a page.
struct TiffFile::Grid {
    bool isTiled = false;
    Index width = 0;
    Index height = 0;
    Index across = 0;
    Index down = 0;
    Index rowBytes = 0;
};

namespace {

template <class T>
T tiffTag(TIFF* handle, std::uint32_t tag, T fallback) {
    TIFFGetField(handle, tag, &fallback);
    return fallback;
}

void copyTiffRow(const std::byte* row, int bits, Index count, std::byte* into) {
    if (bits % 8 == 0)
        std::memcpy(into, row, count * bits / 8);
    else if (bits < 8)
        unpackSamples(row, bits, count, reinterpret_cast<std::uint8_t*>(into));
    else
        unpackSamples(row, bits, count, reinterpret_cast<std::uint16_t*>(into));
}

} // namespace

DType TiffPage::dtype() const {
    const bool isUnsigned = sampleFormat == SAMPLEFORMAT_UINT || sampleFormat == SAMPLEFORMAT_VOID;
    if (isUnsigned && bits >= 1 && bits < 16)
        return bits == 1 ? DType::Bool : (bits <= 8 ? DType::UInt8 : DType::UInt16);
    const char* family =
        sampleFormat == SAMPLEFORMAT_IEEEFP ? "float" : (sampleFormat == SAMPLEFORMAT_INT ? "int" : "complex");
    const std::string name = (isUnsigned ? "uint" : family) + std::to_string(bits);
    if (const std::optional<DType> known = dtypeNamed(name))
        return *known;
    throw FileError("the TIFF holds {} samples, which RangeLens does not read", name);
}

Shape TiffPage::storedShape() const {
    return {isPlanar ? samples : 1, height, width, isPlanar ? 1 : samples};
}

TiffFile::TiffFile(std::string_view content) : content_(content) {
    constexpr const char* wholeStrips = "rc";
    TIFFOpenOptions* const options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, TiffCallbacks::noteError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options, TiffCallbacks::noteWarning, this);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, memoryLimit());
    handle_ = TIFFClientOpenExt(
        "TIFF", wholeStrips, this, TiffCallbacks::read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; },
        TiffCallbacks::seek, [](thandle_t) { return 0; }, TiffCallbacks::size, TiffCallbacks::map,
        [](thandle_t, void*, toff_t) {}, options);
    TIFFOpenOptionsFree(options);
    require(handle_ != nullptr);
    readTags();
}

TiffFile::~TiffFile() {
    TIFFClose(handle_);
}

void TiffFile::require(bool isSound) const {
    if (!isSound)
        throw FileError("the TIFF data is truncated, damaged or of a rare kind{}",
                        error_.empty() ? "" : " (" + error_ + ")");
}

void TiffFile::readTags() {
    const auto shortTag = [&](std::uint32_t tag, std::uint16_t fallback) { return tiffTag(handle_, tag, fallback); };
    page_.width = tiffTag(handle_, TIFFTAG_IMAGEWIDTH, 0U);
    page_.height = tiffTag(handle_, TIFFTAG_IMAGELENGTH, 0U);
    page_.samples = shortTag(TIFFTAG_SAMPLESPERPIXEL, 1);
    page_.bits = shortTag(TIFFTAG_BITSPERSAMPLE, 1);
    page_.sampleFormat = shortTag(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    page_.photometric = shortTag(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
    page_.compression = shortTag(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    page_.fillOrder = shortTag(TIFFTAG_FILLORDER, FILLORDER_MSB2LSB);
    page_.isPlanar = shortTag(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    page_.isReduced = (tiffTag(handle_, TIFFTAG_SUBFILETYPE, 0U) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
    page_.isBigEndian = content_.starts_with("MM");
    page_.isBigTiff = content_.substr(2, 2).contains('+');

    std::uint32_t xmpSize = 0;
    const char* xmp = "";
    TIFFGetField(handle_, TIFFTAG_XMLPACKET, &xmpSize, &xmp);
    page_.orientation = shortTag(TIFFTAG_ORIENTATION, OrientationMetadata{"", {xmp, xmpSize}}.orientation());

    std::uint16_t count = 0;
    const std::uint16_t* extras = nullptr;
    if (!std::exchange(lacksExtras_, false))
        TIFFGetField(handle_, TIFFTAG_EXTRASAMPLES, &count, &extras);
    page_.extras.assign(extras, extras + count);
}

bool TiffFile::nextPage() {
    if (TIFFLastDirectory(handle_) != 0)
        return false;
    require(TIFFReadDirectory(handle_) != 0);
    readTags();
    return true;
}

std::string TiffFile::description() const {
    return tiffTag<const char*>(handle_, TIFFTAG_IMAGEDESCRIPTION, "");
}

std::vector<std::uint16_t> TiffFile::colourMap() const {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    require(TIFFGetField(handle_, TIFFTAG_COLORMAP, &red, &green, &blue) != 0);
    std::vector<std::uint16_t> map;
    for (const std::uint16_t* band : {red, green, blue})
        map.insert(map.end(), band, band + (1 << page_.bits));
    return map;
}

bool TiffFile::isTiled() const {
    return TIFFIsTiled(handle_) != 0;
}

bool TiffFile::isOnePiece() const {
    return (isTiled() ? TIFFNumberOfTiles : TIFFNumberOfStrips)(handle_) == 1;
}

bool TiffFile::hasOrientationTag() const {
    return tiffTag<std::uint16_t>(handle_, TIFFTAG_ORIENTATION, 0) != 0;
}

TiffFile::Grid TiffFile::prepareGrid() {
    if (page_.compression == COMPRESSION_JPEG && page_.photometric == PHOTOMETRIC_YCBCR)
        TIFFSetField(handle_, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    Grid grid = {.isTiled = isTiled()};
    grid.width = grid.isTiled ? tiffTag(handle_, TIFFTAG_TILEWIDTH, 0U) : page_.width;
    grid.height = grid.isTiled ? tiffTag(handle_, TIFFTAG_TILELENGTH, 0U)
                               : std::min<Index>(tiffTag(handle_, TIFFTAG_ROWSPERSTRIP, ~0U), page_.height);
    require(grid.width > 0 && grid.height > 0);
    checkShape({grid.height, grid.width, page_.storedShape()[3]});
    grid.across = (page_.width + grid.width - 1) / grid.width;
    grid.down = (page_.height + grid.height - 1) / grid.height;
    grid.rowBytes = (grid.width * page_.storedShape()[3] * page_.bits + 7) / 8;
    return grid;
}

void TiffFile::readPieces(Index begin, Index end, std::byte* into) {
    const Grid grid = prepareGrid();
    const Index samples = page_.storedShape()[3];
    const Index pixelBytes = samples * byteSize(page_.dtype());
    const bool isDirect = !grid.isTiled && page_.bits % 8 == 0;
    const Buffer piece(isDirect ? 0 : grid.height * grid.rowBytes);
    const auto decode = grid.isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    for (Index i = begin; i < end; ++i) {
        const Index left = i % grid.across * grid.width;
        const Index top = i / grid.across % grid.down * grid.height;
        const Index plane = i / grid.across / grid.down;
        const Index rows = std::min(grid.height, page_.height - top);
        const Index size = (grid.isTiled ? grid.height : rows) * grid.rowBytes;
        std::byte* const corner = into + ((plane * page_.height + top) * page_.width + left) * pixelBytes;
        std::byte* const target = isDirect ? corner : piece.data();
        // The fax and JPEG decoders report success on data that ends early.
        if (page_.bits == 1 || page_.compression == COMPRESSION_JPEG)
            std::memset(target, 0, size);
        require(decode(handle_, static_cast<std::uint32_t>(i), target, size) == size);
        for (Index y = 0; !isDirect && y < rows; ++y)
            copyTiffRow(target + y * grid.rowBytes, page_.bits, std::min(grid.width, page_.width - left) * samples,
                        corner + y * page_.width * pixelBytes);
    }
}

void TiffFile::readSamples(Index planes, std::byte* into) {
    const Grid grid = prepareGrid();
    const Index count = grid.across * grid.down * planes;
    const Index grain = std::max(count / 8, 1 + (Index{1} << 19) / (grid.height * grid.rowBytes));
    const std::uint64_t directory = TIFFCurrentDirOffset(handle_);
    parallelFor(count, grain, [&](Index begin, Index end) {
        if (begin == 0)
            return readPieces(begin, end, into);
        TiffFile twin(content_);
        twin.require(TIFFSetSubDirectory(twin.handle_, directory) != 0);
        twin.page_ = page_;
        twin.readPieces(begin, end, into);
    });
}

Array TiffFile::rendered() {
    ArrayBuilder pixels(DType::UInt8, {page_.height, page_.width, 4});
    if (hasOrientationTag() && page_.orientation != ORIENTATION_TOPLEFT)
        throw FileError("it is a YCbCr TIFF with an orientation, which RangeLens does not read. Save it as RGB");
    require(TIFFReadRGBAImageOriented(handle_, page_.width, page_.height, pixels.data<std::uint32_t>(),
                                      ORIENTATION_TOPLEFT, 1) != 0);
    return std::move(pixels).finish();
}

} // namespace rangelens
