#pragma once

#include "ui/model/settings_file.h"

#include <QFileInfo>

/// Which lessons the user has solved, by file name.
namespace rangelens::ui {

inline QStringList solvedLessons() {
    return readSetting(preferencesPath(), "solvedLessons").toStringList();
}

inline bool isLessonSolved(const QString& path) {
    return solvedLessons().contains(QFileInfo(path).fileName());
}

/// Throws FileError.
inline void markLessonSolved(const QString& path) {
    if (!isLessonSolved(path))
        writeSettings(preferencesPath(), {{"solvedLessons", solvedLessons() << QFileInfo(path).fileName()}});
}

} // namespace rangelens::ui
