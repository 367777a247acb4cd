#include "ui/model/sources.h"
#include "core/array/listing.h"
#include "core/io/readers.h"

#include <QBuffer>
#include <QCollator>
#include <QDir>
#include <QImage>
#include <QMimeData>
#include <QUrl>

#include <algorithm>

namespace rangelens::ui {
namespace {

QString patternsOf(Reader::Holds holding) {
    const auto pattern = [](std::string_view extension) { return fmt::format("*{}", extension); };
    return QString::fromStdString(listed(readableExtensions(holding), pattern, " "));
}

auto naturalOrder() {
    // The C locale cannot compare numbers.
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    return [collator](const QString& left, const QString& right) {
        const int order = collator.compare(left, right);
        return order != 0 ? order < 0 : left < right;
    };
}

/// The encoded bytes come first, since Qt's decoding loses palettes and modes.
QByteArray pictureIn(const QMimeData& data) {
    for (const char* format : {"image/png", "image/jpeg"})
        if (QByteArray bytes = data.data(format); !bytes.isEmpty())
            return bytes;
    constexpr int uncompressed = 100;
    QBuffer buffer;
    data.imageData().value<QImage>().save(&buffer, "PNG", uncompressed);
    return buffer.data();
}

bool offersPicture(const QMimeData& data) {
    return data.hasImage() || data.hasFormat("image/png") || data.hasFormat("image/jpeg");
}

} // namespace

const std::vector<Sample>& builtInSamples() {
    static const std::vector<Sample> samples{
        {"Mountain lake: RGB photo", "lake.jpg", Role::Image,
         "transform = Compose([\n"
         "    ToTensor(),\n"
         "    Normalize(\n"
         "        mean=[0.485, 0.456, 0.406],\n"
         "        std=[0.229, 0.224, 0.225],\n"
         "    ),\n"
         "])\n"},
        {"The photo with its mask: a bug to catch", "lake.jpg", Role::Image,
         "image = Image.open(path)\n"
         "mask = Image.open(mask_path)\n"
         "\n"
         "image = ToTensor()(image)\n"
         "mask = ToTensor()(mask)\n"
         "\n"
         "image, mask\n",
         "lake_labels.png"},
        {"Its label mask: palette indices", "lake_labels.png", Role::Mask,
         "# Watch the range: ToTensor divides\n"
         "# the class ids by 255.\n" +
             starterCode()},
        {"Its depth map: 16 bits", "lake_depth.png", Role::Image,
         "# Watch the range: ToTensor scales\n"
         "# only 8-bit images to 0..1.\n" +
             starterCode()},
    };
    return samples;
}

std::shared_ptr<const InputFile> fileOfBytes(const QString& name, const QByteArray& content) {
    const auto bytes = std::as_bytes(std::span(content.constData(), content.size()));
    return std::make_shared<const InputFile>(name.toStdString(), std::vector(bytes.begin(), bytes.end()));
}

std::shared_ptr<const InputFile> sampleFile(const QString& name) {
    QFile file(":/samples/" + name);
    file.open(QIODevice::ReadOnly);
    return fileOfBytes(name, file.readAll());
}

QString starterCode() {
    return "transform = Compose([\n    ToTensor(),\n])\n";
}

bool isSuggestedCode(const QString& code) {
    const std::vector<Sample>& samples = builtInSamples();
    return code == starterCode() ||
           std::ranges::any_of(samples, [&](const Sample& sample) { return sample.code == code; });
}

QStringList fileFilters() {
    // Some desktops match by case.
    const auto patterns = [](const QString& lower) { return lower + ' ' + lower.toUpper(); };
    const QString images = patterns(patternsOf(Reader::Holds::Image));
    const QString arrays = patterns(patternsOf(Reader::Holds::Arrays));
    return {QObject::tr("Images and arrays (%1 %2)").arg(images, arrays), QObject::tr("Images (%1)").arg(images),
            QObject::tr("Arrays and tensors (%1)").arg(arrays), QObject::tr("All files (*)")};
}

std::filesystem::path pathOf(const QString& text) {
    return QFile(text).filesystemFileName();
}

std::shared_ptr<const InputFile> fileAt(const QString& path) {
    return std::make_shared<const InputFile>(pathOf(path));
}

QString fullPathOf(const std::shared_ptr<const InputFile>& file) {
    return file && !file->path().empty() ? QFileInfo(file->path()).absoluteFilePath() : QString();
}

bool isOnDisk(const std::shared_ptr<const InputFile>& file) {
    std::error_code missing;
    return file && !file->path().empty() && !std::filesystem::is_other(file->path(), missing);
}

std::shared_ptr<const InputFile> unread(const std::shared_ptr<const InputFile>& file) {
    return isOnDisk(file) ? std::make_shared<const InputFile>(file->path()) : file;
}

Inputs unread(Inputs inputs) {
    inputs.file = unread(inputs.file);
    inputs.mask = unread(inputs.mask);
    return inputs;
}

QStringList imagesIn(const QString& folder) {
    const QDir directory(folder);
    QStringList paths =
        directory.entryList(patternsOf(Reader::Holds::Image).split(' ') << "*.npy", QDir::Files, QDir::Unsorted);
    std::ranges::sort(paths, naturalOrder());
    for (QString& path : paths)
        path = directory.absoluteFilePath(path);
    return paths;
}

QString neighbourOf(const QString& path, int step) {
    QStringList others = imagesIn(QFileInfo(path).absolutePath());
    others.removeAll(path);
    if (others.empty())
        return {};
    const qsizetype after = std::ranges::lower_bound(others, path, naturalOrder()) - others.begin();
    return others[(after + (step < 0 ? others.size() - 1 : 0)) % others.size()];
}

bool offersFiles(const QMimeData& data) {
    const QList<QUrl> urls = data.urls();
    return offersPicture(data) || std::ranges::any_of(urls, std::mem_fn(&QUrl::isLocalFile));
}

std::vector<std::shared_ptr<const InputFile>> filesIn(const QMimeData& data) {
    std::vector<std::shared_ptr<const InputFile>> files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            files.push_back(fileAt(url.toLocalFile()));
    if (files.empty() && offersPicture(data))
        files.push_back(fileOfBytes("Pasted image", pictureIn(data)));
    return files;
}

} // namespace rangelens::ui
