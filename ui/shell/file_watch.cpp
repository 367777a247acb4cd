#include "ui/shell/file_watch.h"

#include <QFileInfo>

namespace rangelens::ui {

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

void FileWatch::renewWatches() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty())
        watcher_.removePaths(watched);
    // The watch on a file ends when it is replaced or deleted. That on its folder sees it come back.
    for (const auto& [path, stamp] : stamps_)
        watcher_.addPaths({QFileInfo(path).filePath(), QFileInfo(path).absolutePath()});
}

void FileWatch::watch(FileStamps stamps) {
    stamps_ = std::move(stamps);
    renewWatches();
    if (restamped(stamps_) != stamps_)
        delay_.start();
}

void FileWatch::check() {
    renewWatches();
    if (restamped(stamps_) != stamps_)
        emit changed();
}

} // namespace rangelens::ui
