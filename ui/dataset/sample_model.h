#pragma once

#include "core/audit/audit.h"

#include <QAbstractListModel>
#include <QCache>
#include <QPixmap>
#include <QSet>
#include <QThreadPool>

namespace rangelens::ui {

/// The samples of an audit that pass a filter. Thumbnails are made when they are first looked at, off the GUI thread.
class SampleModel : public QAbstractListModel {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{104, 78};

    explicit SampleModel(QObject* parent);
    ~SampleModel() override;

    /// `finding` is one of the audit's, or null for all samples.
    void show(std::shared_ptr<const Audit> audit, const AuditFinding* finding, const QString& nameFilter);
    /// With the stage of its gravest finding, or -1.
    AuditFinding::Place placeAt(int row) const { return rows_[row].place; }
    /// Forgets the thumbnails that were asked for and have scrolled away since.
    void dropRequests();

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    void thumbnailArrived();

private:
    struct Row {
        AuditFinding::Place place;
        const AuditFinding* finding = nullptr;
        bool showsMask = false;
    };

    QPixmap thumbnailOf(const Row& row) const;
    void acceptThumbnail(const QString& path, const QImage& image);

    std::shared_ptr<const Audit> audit_;
    std::vector<Row> rows_;
    QCache<QString, QPixmap> thumbnails_;
    mutable QSet<QString> requested_;
    /// Last, so that its work ends before the rest goes.
    mutable QThreadPool painter_;
};

} // namespace rangelens::ui
