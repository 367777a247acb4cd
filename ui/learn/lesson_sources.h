#pragma once

#include "core/lessons/tutor.h"

#include <QStringList>

namespace rangelens::ui {

/// In order, as resource paths.
QStringList builtInLessons();
/// From a resource or a file. Throws FileError.
Lesson readLesson(const QString& path);

/// A lesson with its figures, and the file that it runs on.
struct OpenLesson {
    QString path;
    PreparedLesson prepared;
    Inputs inputs;
};

/// Slow: call it off the GUI thread. Throws Refusal.
OpenLesson openLesson(const QString& path, const std::stop_token& stop);

} // namespace rangelens::ui
