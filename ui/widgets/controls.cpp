#include "ui/widgets/controls.h"

#include "ui/widgets/theme.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSplitter>

namespace rangelens::ui {
namespace {

QBoxLayout* makeBox(QBoxLayout::Direction direction, QWidget* parent, QMargins margins, int spacing) {
    auto* box = new QBoxLayout(direction, parent);
    box->setContentsMargins(margins);
    box->setSpacing(spacing);
    return box;
}

} // namespace

QLabel* makeLabel(const QString& text, const char* look) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("look", look);
    return label;
}

QLabel* makeFieldLabel(const QString& text, QWidget* field) {
    QLabel* label = makeLabel(text, "muted");
    label->setBuddy(field);
    label->setMinimumWidth(std::max(40, label->sizeHint().width()));
    return label;
}

QLabel* makeParagraph(const char* look) {
    QLabel* label = makeLabel({}, look);
    label->setWordWrap(true);
    // Otherwise one long word, such as a path, would widen the window.
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QLabel* makeProse(const QString& text, const char* look) {
    QLabel* label = makeParagraph(look);
    setProse(label, text);
    return label;
}

void setProse(QLabel* label, const QString& text) {
    static const QRegularExpression code("`([^`]+)`");
    const QString span = QString(R"(<span style="font-family:'%1',monospace">)").arg(codeFont(12).family());
    label->setTextFormat(Qt::RichText);
    label->setText(text.toHtmlEscaped().replace(code, span + "\\1</span>"));
    label->setAccessibleName(text);
}

QToolButton* makeButton(const QString& text, const QString& toolTip, const QKeySequence& shortcut, const char* look) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setShortcut(shortcut);
    button->setToolTip(shortcut.isEmpty() ? toolTip
                                          : toolTip + " (" + shortcut.toString(QKeySequence::NativeText) + ")");
    button->setAccessibleDescription(toolTip);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setProperty("look", look);
    return button;
}

QBoxLayout* makeRow(QWidget* parent, QMargins margins, int spacing) {
    return makeBox(QBoxLayout::LeftToRight, parent, margins, spacing);
}

QBoxLayout* makeColumn(QWidget* parent, QMargins margins, int spacing) {
    return makeBox(QBoxLayout::TopToBottom, parent, margins, spacing);
}

void clearLater(QLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

QWidget* makeSplitter(QWidget* left, QWidget* right, const QWidget* panel, int panelWidth) {
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setStretchFactor(panel == left ? 1 : 0, 1);
    splitter->setSizes({panelWidth, panelWidth});
    return splitter;
}

QWidget* makeScrolled(QScrollArea* area) {
    auto* content = new QWidget;
    content->setObjectName("scrolled");
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return content;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

ElidedLabel::ElidedLabel(const char* look, Qt::TextElideMode mode) : mode_(mode) {
    setTextFormat(Qt::PlainText);
    setProperty("look", look);
}

void ElidedLabel::setLine(const QString& line) {
    setText(QString(line).replace('\n', ' '));
    setToolTip(plainToolTip(line));
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    // Label widths are rounded down, so a line that just fits needs the extra pixel.
    painter.drawText(rect(), static_cast<int>(alignment()), fontMetrics().elidedText(text(), mode_, width() + 1));
}

} // namespace rangelens::ui
