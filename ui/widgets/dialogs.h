#pragma once

#include <QStringList>

#include <functional>

class QWidget;

/// These return at once, and call back unless the user cancels.
namespace rangelens::ui {

enum class Wanted : std::uint8_t { File, Files, Folder };

void askToOpen(QWidget* window, const QString& title, Wanted wanted, const QString& folder, const QStringList& filters,
               const std::function<void(const QStringList&)>& open);
/// A name that is typed with no suffix gets that of `suggestion`.
void askToSave(QWidget* window, const QString& title, const QString& suggestion,
               const std::function<void(const QString&)>& save);

} // namespace rangelens::ui
