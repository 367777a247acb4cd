#pragma once

#include <QWidget>

class QLabel;
class QMenu;
class QToolButton;

namespace rangelens::ui {

class ElidedLabel;
class OpenFiles;
class Workspace;

/// The file's name, the other open files, and the way through its folder.
class FileBar : public QWidget {
    Q_OBJECT

public:
    FileBar(const Workspace* workspace, OpenFiles* files);

private:
    void showFile();
    void listFiles(QMenu* menu);

    const Workspace* workspace_;
    OpenFiles* files_;
    ElidedLabel* name_;
    QLabel* behind_;
    QToolButton* picker_;
    QToolButton* previous_;
    QToolButton* next_;
};

} // namespace rangelens::ui
