#pragma once

class QPlainTextEdit;
class QTabBar;
class QWidget;

namespace rangelens::ui {

class StageStrip;

void addEditCommands(QWidget* window, QPlainTextEdit* editor);
/// To move between pages, between stages, and between the parts of the window.
void addMoveCommands(QWidget* window, QTabBar* tabs, StageStrip* strip);
/// Makes Tab follow the layout, whenever the controls were made.
void orderTabStops(QWidget* window);

} // namespace rangelens::ui
