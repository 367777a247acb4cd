#pragma once

#include <QFrame>

class QTabBar;
class QToolButton;

namespace rangelens {

class ElidedLabel;
struct Sample;

/// The ways to open a file, its name, the pages and the theme.
class TopBar : public QFrame {
    Q_OBJECT

public:
    /// `fileDetail` stands after the file's name.
    explicit TopBar(QWidget* fileDetail);

    QTabBar* tabs() const { return tabs_; }
    void showFileName(const QString& name, const QString& path);

signals:
    void openClicked();
    void openMaskClicked();
    void pasteClicked();
    void sampleChosen(const rangelens::Sample& sample);

private:
    QToolButton* makeSampleButton();
    QToolButton* makeThemeButton();

    ElidedLabel* fileName_;
    QTabBar* tabs_;
};

/// Applies the theme that the user last chose, or else the desktop's.
void restoreTheme();

} // namespace rangelens
