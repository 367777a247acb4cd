#include "ui/dataset/sample_model.h"

#include "core/audit/preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/severity.h"

#include <QPainter>

namespace rangelens::ui {
namespace {

constexpr int thumbnailScale = 2;

QImage sampleThumbnail(const std::filesystem::path& path, Role role) {
    const QSize size = SampleModel::thumbnailSize * thumbnailScale;
    const Preview preview = previewOf(InputFile(path), role, 2 * size.width());
    const QImage image(reinterpret_cast<const uchar*>(preview.pixels.data()), preview.width, preview.height,
                       QImage::Format_RGBA8888);
    return image.isNull() ? QImage() : image.scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation).copy();
}

} // namespace

SampleModel::SampleModel(QObject* parent) : QAbstractListModel(parent), thumbnails_(400) {
    painter_.setMaxThreadCount(1);
}

SampleModel::~SampleModel() {
    painter_.clear();
}

void SampleModel::show(std::shared_ptr<const Audit> audit, const AuditFinding* finding, const QString& nameFilter) {
    std::vector<Row> rows(audit->records.size());
    for (std::uint32_t sample = 0; sample < rows.size(); ++sample)
        rows[sample] = {{sample, -1}, nullptr, audit->dataset->samples[sample].image.empty()};
    for (const AuditFinding& group : audit->findings)
        for (const AuditFinding::Place place : group.places)
            if (finding != nullptr ? &group == finding
                                   : rows[place.sample].finding == nullptr && group.finding.isAlarm())
                rows[place.sample] = {place, &group,
                                      rows[place.sample].showsMask || (finding != nullptr && group.isAboutMask)};
    std::erase_if(rows, [&](const Row& row) {
        const SampleFiles& files = audit->dataset->samples[row.place.sample];
        return (finding != nullptr && row.finding == nullptr) ||
               (!nameFilter.isEmpty() && !QString::fromStdString(row.showsMask ? files.mask : files.image)
                                              .contains(nameFilter, Qt::CaseInsensitive));
    });

    // While results arrive, the rows only grow, and the view must keep its place.
    const bool isSameRun = audit_ && audit_->dataset == audit->dataset;
    const auto isSame = [](const Row& left, const Row& right) { return left.place.sample == right.place.sample; };
    const bool grows =
        isSameRun && rows.size() > rows_.size() && std::equal(rows_.begin(), rows_.end(), rows.begin(), isSame);
    if (!isSameRun)
        thumbnails_.clear();
    grows ? beginInsertRows({}, static_cast<int>(rows_.size()), static_cast<int>(rows.size()) - 1) : beginResetModel();
    audit_ = std::move(audit);
    rows_ = std::move(rows);
    grows ? endInsertRows() : endResetModel();
}

void SampleModel::dropRequests() {
    painter_.clear();
    requested_.clear();
}

int SampleModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

void SampleModel::acceptThumbnail(const QString& path, const QImage& image) {
    requested_.remove(path);
    thumbnails_.insert(path, new QPixmap(QPixmap::fromImage(image)));
    emit thumbnailArrived();
}

QPixmap SampleModel::thumbnailOf(const Row& row) const {
    const Dataset& dataset = *audit_->dataset;
    const SampleFiles& files = dataset.samples[row.place.sample];
    const std::filesystem::path path = row.showsMask ? dataset.maskFolder / files.mask : dataset.folder / files.image;
    const QString key = QString::fromStdString(path.string());
    const QPixmap* picture = thumbnails_.object(key);
    if (picture == nullptr && !requested_.contains(key)) {
        requested_.insert(key);
        painter_.start([model = const_cast<SampleModel*>(this), key, path,
                        role = row.showsMask ? Role::Mask : audit_->role] {
            QMetaObject::invokeMethod(model,
                                      [=, image = sampleThumbnail(path, role)] { model->acceptThumbnail(key, image); });
        });
    }
    QPixmap tile(thumbnailSize * thumbnailScale);
    tile.fill(currentTheme().raised);
    QPainter painter(&tile);
    if (picture != nullptr)
        painter.drawPixmap((tile.width() - picture->width()) / 2, (tile.height() - picture->height()) / 2, *picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(thumbnailScale, thumbnailScale);
    if (row.finding != nullptr && row.finding->finding.isAlarm())
        drawToneSign(painter, {12, 12}, toneOf(row.finding->finding.severity));
    painter.end();
    tile.setDevicePixelRatio(thumbnailScale);
    return tile;
}

QVariant SampleModel::data(const QModelIndex& index, int role) const {
    const Row& row = rows_[index.row()];
    const SampleFiles& files = audit_->dataset->samples[row.place.sample];
    const QString name = QString::fromStdString(row.showsMask ? files.mask : files.image);
    switch (role) {
    case Qt::DisplayRole: return name;
    case Qt::DecorationRole: return thumbnailOf(row);
    case Qt::SizeHintRole: return thumbnailSize + QSize(10, 28);
    case Qt::ToolTipRole:
        return plainToolTip(name +
                            (row.finding != nullptr ? QString::fromStdString('\n' + row.finding->finding.id) : ""));
    default: return {};
    }
}

} // namespace rangelens::ui
