#include "ui/editor/completion_popup.h"

#include "ui/editor/code_editor.h"
#include "ui/widgets/controls.h"

#include <QListWidget>

namespace rangelens::ui {

CompletionPopup::CompletionPopup(CodeEditor* editor, QWidget* parent)
    : QFrame(parent), editor_(editor), list_(new QListWidget), summary_(makeLabel({}, "muted")) {
    setObjectName("completions");
    setFixedWidth(300);
    list_->setAccessibleName(tr("Completions"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFont(codeFont(12));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    summary_->setObjectName("completionSummary");
    summary_->setWordWrap(true);
    QBoxLayout* column = makeColumn(this, {6, 6, 6, 6}, 4);
    column->addWidget(list_);
    column->addWidget(summary_);
    column->addWidget(makeLabel(tr("Tab inserts, Esc closes"), "caption"));
    hide();
    editor_->installEventFilter(this);
    connect(list_, &QListWidget::currentRowChanged, this, &CompletionPopup::showSummary);
    connect(list_, &QListWidget::clicked, this, &CompletionPopup::accept);
    connect(editor_, &CodeEditor::cursorPositionChanged, this, [this] {
        if (std::exchange(isTyping_, false))
            offer(false);
        else
            hide();
    });
}

bool CompletionPopup::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        hide();
    if (event->type() == QEvent::KeyRelease)
        isTyping_ = false;
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (key.key() == Qt::Key_Space && key.modifiers() == Qt::ControlModifier) {
        offer(true);
        return true;
    }
    if (isVisible() && takeKey(key))
        return true;
    const QChar letter = key.text().isEmpty() ? QChar() : key.text().front();
    isTyping_ =
        letter.isLetterOrNumber() || letter == '.' || letter == '_' || (isVisible() && key.key() == Qt::Key_Backspace);
    return false;
}

bool CompletionPopup::takeKey(const QKeyEvent& key) {
    const bool isEnter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
    if (key.key() == Qt::Key_Tab || (isEnter && isBrowsing_)) {
        accept();
    } else if (key.key() == Qt::Key_Up || key.key() == Qt::Key_Down) {
        isBrowsing_ = true;
        list_->setCurrentRow((list_->currentRow() + (key.key() == Qt::Key_Up ? list_->count() - 1 : 1)) %
                             list_->count());
    } else if (key.key() == Qt::Key_Escape) {
        hide();
    } else {
        return false;
    }
    return true;
}

void CompletionPopup::offer(bool isAsked) {
    completions_ = completionsAt(editor_->code(), editor_->cursorByte());
    if (completions_.offers.empty() || (!isAsked && !completions_.followsDot && completions_.typed < 2)) {
        hide();
        return;
    }
    isBrowsing_ = isAsked;
    // It may reach beyond a small editor.
    setParent(editor_->window());
    list_->clear();
    for (const Completion& each : completions_.offers)
        list_->addItem(QString::fromStdString(each.text));
    show();
    list_->setFixedHeight(list_->sizeHintForRow(0) * std::min(6, list_->count()) + 2);
    list_->setCurrentRow(0);
    raise();
}

void CompletionPopup::showSummary(int row) {
    if (row < 0 || row >= std::ssize(completions_.offers))
        return;
    const std::string& summary = completions_.offers[row].summary;
    summary_->setText(summary.empty() ? tr("A name in your code.") : QString::fromStdString(summary).remove('`'));
    layout()->invalidate();
    resize(width(), heightForWidth(width()));
    const QRect cursor = editor_->cursorRect().translated(editor_->viewport()->mapTo(parentWidget(), QPoint()));
    const bool fitsBelow = cursor.bottom() + height() + 4 < parentWidget()->height();
    move(std::max(8, cursor.left() - 40), fitsBelow ? cursor.bottom() + 4 : cursor.top() - height() - 4);
}

void CompletionPopup::accept() {
    const int cursor = editor_->cursorByte();
    isTyping_ = false;
    hide();
    editor_->apply({cursor - completions_.typed, cursor, completions_.offers[list_->currentRow()].text});
}

} // namespace rangelens::ui
