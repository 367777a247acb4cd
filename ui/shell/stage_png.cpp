#include "ui/shell/stage_png.h"

#include "core/analysis/axes.h"
#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/io/files.h"

#include <QBuffer>

#include <algorithm>

namespace rangelens::ui {
namespace {

/// Rows, columns and channels, unless the value is more than one picture.
std::optional<Array> singlePictureOf(const Value& value) {
    const std::string axes = pictureAxesOf(value);
    Array pixels = value.array;
    std::string kept = axes;
    for (int axis = value.ndim(); axis-- > 0;) {
        if (axes[axis] == 'N' && pixels.dim(axis) == 1) {
            pixels = pixels.selected(axis, 0);
            kept.erase(axis, 1);
        }
    }
    const std::size_t channels = kept.find('C');
    if (kept.contains('N') || kept.size() != (channels == std::string::npos ? 2 : 3))
        return {};
    if (channels == std::string::npos)
        return pixels.withNewAxis(2);
    return pixels.permuted({channels == 0 ? 1 : 0, channels == 2 ? 1 : 2, static_cast<int>(channels)});
}

bool fitsPng(const MeasuredValue& stage) {
    constexpr std::array otherColours{Mode::CMYK, Mode::YCbCr, Mode::HSV, Mode::LAB};
    const Value& value = stage.value;
    const std::optional<Interval> range = stage.statistics.range();
    return !isFloat(value.dtype()) && range && range->low >= 0 && range->high <= 65535 &&
           (value.kind != Kind::Pil || !std::ranges::contains(otherColours, value.mode));
}

QImage::Format formatFor(Index channels, bool isDeep) {
    switch (channels) {
    case 1: return isDeep ? QImage::Format_Grayscale16 : QImage::Format_Grayscale8;
    case 3: return isDeep ? QImage::Format_RGBX64 : QImage::Format_RGB888;
    case 4: return isDeep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888;
    default: return QImage::Format_Invalid;
    }
}

/// Qt has no 16-bit pixel of three channels, so a pixel may have room to spare.
QImage imageOf(const Array& pixels, QImage::Format format) {
    QImage image(static_cast<int>(pixels.dim(1)), static_cast<int>(pixels.dim(0)), format);
    const auto pixelBytes = static_cast<Index>(pixels.dim(2) * byteSize(pixels.dtype()));
    const Index room = image.depth() / 8;
    const auto* from = pixels.data<std::byte>();
    for (int y = 0; y < image.height(); ++y) {
        uchar* line = image.scanLine(y);
        std::memset(line, 0xff, image.bytesPerLine());
        for (int x = 0; x < image.width(); ++x, from += pixelBytes)
            std::memcpy(line + (x * room), from, pixelBytes);
    }
    return image;
}

QList<QRgb> colourTableOf(const ImageInfo& info) {
    QList<QRgb> table(256, qRgb(0, 0, 0));
    for (qsizetype i = 0; i < std::ssize(info.palette->colours); ++i) {
        const Rgba& colour = info.palette->colours[i];
        const int alpha = info.palette->hasAlpha ? colour[3] : 255;
        table[i] =
            qRgba(colour[0], colour[1], colour[2], i < std::ssize(info.transparency) ? info.transparency[i] : alpha);
    }
    return table;
}

/// Null if PNG cannot hold the values.
QImage exactImageOf(const MeasuredValue& stage) {
    const Value& value = stage.value;
    const std::optional<Array> picture = fitsPng(stage) ? singlePictureOf(value) : std::nullopt;
    if (!picture)
        return {};
    const bool isDeep = value.dtype() == DType::UInt16 || stage.statistics.range()->high > 255;
    const Array pixels = cast(*picture, isDeep ? DType::UInt16 : DType::UInt8).contiguous();
    if (value.kind != Kind::Pil || value.mode != Mode::P || !value.info->palette)
        return imageOf(pixels, formatFor(pixels.dim(2), isDeep));
    QImage image = imageOf(pixels, QImage::Format_Indexed8);
    image.setColorTable(colourTableOf(*value.info));
    return image;
}

} // namespace

void writePng(const std::filesystem::path& path, const QImage& image) {
    checkMayReplace(path, "PNG");
    QBuffer png;
    if (!image.save(&png, "PNG"))
        throw FileError("Cannot write {}: the picture is empty, or too large", path.string());
    writeAtomically(path, std::as_bytes(std::span(png.data().constData(), png.data().size())));
}

bool writeStagePng(const std::filesystem::path& path, const MeasuredValue& stage, const Display& shown) {
    QImage image = exactImageOf(stage);
    const bool isExact = !image.isNull();
    if (!isExact)
        image = renderImage(shown, {0, shown.height(), 1}, {0, shown.width(), 1});
    writePng(path, image);
    return isExact;
}

} // namespace rangelens::ui
