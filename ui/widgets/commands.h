#pragma once

#include <QKeySequence>
#include <QList>

#include <functional>

class QAction;
class QMenu;
class QMenuBar;
class QWidget;

/// A command is an action of any widget in the window whose property "menu" names a menu.
namespace rangelens::ui {

QAction* addCommand(QWidget* owner, const char* menu, const QString& text, const QKeySequence& keys,
                    const std::function<void()>& run);
/// In the View menu. Its key works only while `owner` has the focus, so never while typing code.
QAction* addViewCommand(QWidget* owner, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run);
/// `fill` runs each time that it opens.
QMenu* addSubmenu(QWidget* owner, const char* menu, const QString& text, const std::function<void(QMenu*)>& fill);
void addDivider(QWidget* owner, const char* menu);
QMenu* makeLiveMenu(QWidget* parent, const std::function<void(QMenu*)>& fill);
/// A file and its folder, with nothing in them read as a mnemonic or a shortcut.
QString menuTextOfPath(const QString& path);

/// As the property spells them.
QStringList menuNames();
/// The window's own come first. Where several widgets have the same command, it is that of one in view.
QList<QAction*> commandsIn(const QWidget* window, const QString& menu, bool onlyInView);
void addMenus(QMenuBar* bar, const QWidget* window);

} // namespace rangelens::ui
