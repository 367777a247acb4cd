#pragma once

#include "core/ops/site.h"
#include "core/program/editing/text_edit.h"
#include "ui/widgets/theme.h"

#include <QMimeData>
#include <QPlainTextEdit>

namespace rangelens::ui {

class PythonHighlighter;

/// The program's text. Its interface counts in UTF-8 bytes, as the core does.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeEditor();

    std::string code() const;
    int cursorByte() const;
    /// As one step of undo.
    void apply(const TextEdit& edit);

    /// Starts afresh, with nothing to undo.
    void reset(const QString& code);
    /// Makes the text `code` by replacing only the part that differs, as one step of undo.
    void rewrite(const QString& code);

    /// A span that is not written clears the mark.
    void markProblem(const Span& span);
    void markStep(const Span& span);
    /// Of several on a line, the first gives it its sign.
    void markFindings(const std::vector<std::pair<Span, Tone>>& findings);
    /// The sign beside a line, counted from 1.
    std::optional<Tone> signAt(int line) const;

signals:
    /// Files or a picture were pasted here; they are not code.
    void filesOffered(const QMimeData* data);
    void clickedAt(int byte);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    QTextCursor cursorOver(int beginByte, int endByte) const;
    void breakLine();
    void showMarks();
    void placeGutter();
    void paintGutter();

    QWidget* gutter_;
    PythonHighlighter* highlighter_;
    QTextCursor problem_;
    QTextCursor step_;
    std::vector<std::pair<QTextCursor, Tone>> findings_;
};

} // namespace rangelens::ui
