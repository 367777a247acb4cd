#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QMap>
#include <QTimer>

namespace rangelens {

/// Tells when files are written, replaced, deleted or made again.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QObject* parent);

    /// In place of the earlier ones.
    void watch(const QStringList& paths);

signals:
    void changed();

private:
    /// The size, and when the file or its entry last changed.
    using Stamp = std::pair<qint64, QDateTime>;

    static Stamp stampOf(const QString& path);
    void check();

    QFileSystemWatcher watcher_;
    QTimer delay_;
    QMap<QString, Stamp> stamps_;
};

} // namespace rangelens
