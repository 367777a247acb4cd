#pragma once

class QWidget;

namespace rangelens {

/// The shortcut sheet, which is made from the window's commands and buttons, and About.
void addHelpCommands(QWidget* window);

} // namespace rangelens
