#include "ui/shell/file_watch.h"

#include <QFileInfo>

namespace rangelens {

FileWatch::FileWatch(QObject* parent) : QObject(parent) {
    // Long enough for most writers to finish.
    delay_.setInterval(150);
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &FileWatch::check);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &delay_, qOverload<>(&QTimer::start));
    // A folder that never rests must not put the check off for ever.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!delay_.isActive())
            delay_.start();
    });
}

FileWatch::Stamp FileWatch::stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.size(), file.metadataChangeTime()};
}

void FileWatch::watch(const QStringList& paths) {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty())
        watcher_.removePaths(watched);
    const QMap<QString, Stamp> earlier = std::exchange(stamps_, {});
    for (const QString& path : paths) {
        stamps_[path] = earlier.value(path, stampOf(path));
        // The watch on a file ends when it is replaced or deleted. That on its folder sees it come back.
        watcher_.addPaths({path, QFileInfo(path).absolutePath()});
        if (stamps_[path] != stampOf(path))
            delay_.start();
    }
}

void FileWatch::check() {
    const QMap<QString, Stamp> earlier = std::exchange(stamps_, {});
    watch(earlier.keys());
    if (stamps_ != earlier)
        emit changed();
}

} // namespace rangelens
