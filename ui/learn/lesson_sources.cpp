#include "ui/learn/lesson_sources.h"

#include "core/array/error.h"
#include "ui/model/sources.h"

#include <QDir>

namespace rangelens::ui {

QStringList builtInLessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

Lesson readLesson(const QString& path) {
    constexpr qint64 longestLesson = 1 << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw FileError("Cannot read the lesson {}: {}", path.toStdString(), file.errorString().toStdString());
    if (file.size() > longestLesson)
        throw FileError("Cannot read the lesson {}: it is larger than 1 MB", path.toStdString());
    return parseLesson(file.readAll().toStdString(), path.toStdString());
}

OpenLesson openLesson(const QString& path, const std::stop_token& stop) {
    Lesson lesson = readLesson(path);
    const QString name = QString::fromStdString(lesson.file);
    const QString beside = QFileInfo(path).dir().filePath(name);
    const bool isSample = !QFileInfo::exists(beside) && QFileInfo::exists(":/samples/" + name);
    Inputs inputs{.file = isSample ? sampleFile(name) : fileAt(beside), .role = lesson.role};
    inputs.file->value();
    return {path, prepareLesson(std::move(lesson), inputs, stop), inputs};
}

} // namespace rangelens::ui
