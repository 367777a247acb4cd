#pragma once

#include <QFileInfo>
#include <QSettings>

/// Which lessons the user has solved, by file name.
namespace rangelens {

inline bool isLessonSolved(const QString& path) {
    return QSettings().value("solvedLessons").toStringList().contains(QFileInfo(path).fileName());
}

inline void markLessonSolved(const QString& path) {
    QSettings settings;
    if (!isLessonSolved(path))
        settings.setValue("solvedLessons", settings.value("solvedLessons").toStringList()
                                               << QFileInfo(path).fileName());
}

} // namespace rangelens
