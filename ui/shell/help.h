#pragma once

class QWidget;

namespace rangelens::ui {

/// The shortcut sheet, which is made from the window's commands and buttons, and About.
void addHelpCommands(QWidget* window);

} // namespace rangelens::ui
