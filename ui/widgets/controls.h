#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

/// Small parts that every page uses. A `look` is one of those in resources/window.qss.
namespace rangelens::ui {

/// Never reads its text as HTML.
QLabel* makeLabel(const QString& text = {}, const char* look = "");
/// For the left of `field`. Those above each other line up.
QLabel* makeFieldLabel(const QString& text, QWidget* field);
/// Wraps, and can be selected and copied.
QLabel* makeParagraph(const char* look = "");
/// A paragraph in which backticks mark code. All else is plain text.
QLabel* makeProse(const QString& text, const char* look = "");
void setProse(QLabel* label, const QString& text);
/// The tool tip also names the shortcut.
QToolButton* makeButton(const QString& text, const QString& toolTip, const QKeySequence& shortcut = {},
                        const char* look = "");
QBoxLayout* makeRow(QWidget* parent, QMargins margins = {}, int spacing = 0);
QBoxLayout* makeColumn(QWidget* parent, QMargins margins = {}, int spacing = 0);
/// Its widgets go at once, but are deleted later, since one of them may still be handling its click.
void clearLater(QLayout* layout);
/// `panel`, which is one of the two, keeps its width when the window is resized.
QWidget* makeSplitter(QWidget* left, QWidget* right, const QWidget* panel, int panelWidth);
/// Gives `area` a see-through widget to scroll, and returns that.
QWidget* makeScrolled(QScrollArea* area);

/// A tool tip that shows `text` as it is, whatever markup it seems to contain.
QString plainToolTip(const QString& text);

/// One line that is elided when room is short. Its tool tip has the whole text.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* look = "", Qt::TextElideMode mode = Qt::ElideRight);

    void setLine(const QString& line);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::TextElideMode mode_;
};

} // namespace rangelens::ui
