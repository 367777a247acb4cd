#pragma once

#include <QVariantMap>

/// INI files of text, lists of text and bytes.
namespace rangelens::ui {

/// Where the theme and the solved lessons are kept.
QString preferencesPath();

QVariant readSetting(const QString& path, const QString& key, const QVariant& otherwise = {});
/// Keeps the file's other keys, which another window may have written. Throws FileError, and then the file is as it
/// was.
void writeSettings(const QString& path, const QVariantMap& changes);

} // namespace rangelens::ui
