#pragma once

#include "core/program/run.h"

#include <QStringList>

class QMimeData;

/// Where the window's files come from, other than a path.
namespace rangelens {

struct Sample {
    QString title;
    QString fileName;
    Role role = Role::Image;
    /// A pipeline that shows something of interest on it.
    QString code;
    QString maskName = {};
};

/// The first is shown at start.
const std::vector<Sample>& builtInSamples();
std::shared_ptr<const InputFile> sampleFile(const QString& name);
/// For a file that comes with no code. It runs on any image.
QString starterCode();

/// For the open dialog.
QStringList fileFilters();

std::filesystem::path pathOf(const QString& text);
/// Whether a drag or the clipboard holds local files or a picture.
bool offersFiles(const QMimeData& data);
std::vector<std::shared_ptr<const InputFile>> filesIn(const QMimeData& data);

} // namespace rangelens
