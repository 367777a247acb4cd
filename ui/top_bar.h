#pragma once

#include <QFrame>

class QTabBar;

namespace rangelens::ui {

class Opener;

/// The menus, the pages, the file and the quickest ways to another.
class TopBar : public QFrame {
    Q_OBJECT

public:
    /// The menus list the commands of `window`. `fileDetail` stands after `file`.
    TopBar(QWidget* window, Opener* opener, QWidget* file, QWidget* fileDetail);

    QTabBar* tabs() const { return tabs_; }

private:
    QTabBar* tabs_;
};

} // namespace rangelens::ui
