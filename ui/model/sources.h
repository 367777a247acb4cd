#pragma once

#include "core/program/run.h"

#include <QStringList>

class QMimeData;

/// Where the window's files come from.
namespace rangelens::ui {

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

/// Whether it is the starter code or a sample's.
bool isSuggestedCode(const QString& code);

/// For the open dialog.
QStringList fileFilters();

std::filesystem::path pathOf(const QString& text);
std::shared_ptr<const InputFile> fileAt(const QString& path);
std::shared_ptr<const InputFile> fileOfBytes(const QString& name, const QByteArray& content);
/// Empty if it is null, or has no file behind it.
QString fullPathOf(const std::shared_ptr<const InputFile>& file);
/// Whether it can be read again, unlike a pipe or a pasted picture.
bool isOnDisk(const std::shared_ptr<const InputFile>& file);
/// The same files, to be read from disk again.
std::shared_ptr<const InputFile> unread(const std::shared_ptr<const InputFile>& file);
Inputs unread(Inputs inputs);
/// Their paths, with 2 before 10. Hidden files are left out.
QStringList imagesIn(const QString& folder);
/// The image after `path` in its folder, or with a negative `step` before it, going round. Empty if there is none.
QString neighbourOf(const QString& path, int step);
/// Whether a drag or the clipboard holds local files or a picture.
bool offersFiles(const QMimeData& data);
std::vector<std::shared_ptr<const InputFile>> filesIn(const QMimeData& data);

} // namespace rangelens::ui
