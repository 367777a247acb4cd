#pragma once

#include "ui/model/file_stamps.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace rangelens::ui {

/// Tells when files are written, replaced, deleted or made again.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QObject* parent);

    /// In place of the earlier ones. A file that already differs from its stamp counts as changed.
    void watch(FileStamps stamps);

signals:
    void changed();

private:
    void renewWatches();
    void check();

    QFileSystemWatcher watcher_;
    QTimer delay_;
    FileStamps stamps_;
};

} // namespace rangelens::ui
