#pragma once

#include "core/program/editing/completion.h"

#include <QFrame>

class QLabel;
class QListWidget;

namespace rangelens::ui {

class CodeEditor;

/// Offers names under the editor's cursor. It never has the focus, and takes Enter only once an arrow has been used.
class CompletionPopup : public QFrame {
    Q_OBJECT

public:
    CompletionPopup(CodeEditor* editor, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& key);
    void offer(bool isAsked);
    void showSummary(int row);
    void accept();

    CodeEditor* editor_;
    QListWidget* list_;
    QLabel* summary_;
    Completions completions_;
    bool isTyping_ = false;
    bool isBrowsing_ = false;
};

} // namespace rangelens::ui
