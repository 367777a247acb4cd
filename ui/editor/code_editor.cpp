#include "ui/editor/code_editor.h"

#include "ui/editor/hanging_layout.h"
#include "ui/editor/python_highlighter.h"
#include "ui/model/sources.h"
#include "ui/widgets/notice.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>

namespace rangelens::ui {
namespace {

constexpr int indentWidth = 4;

QTextDocument* makeWrappingDocument(QObject* parent) {
    auto* document = new QTextDocument(parent);
    document->setDocumentLayout(new HangingLayout(document));
    return document;
}

/// Takes off the indentation that all lines share, as code copied from inside a class has.
QString dedented(const QString& code) {
    static const QRegularExpression lineEnd(R"(\r\n?|\n)");
    static const QRegularExpression indentation(R"(^[ \t]*+(?=[^#]))");
    QStringList lines = code.split(lineEnd);
    std::optional<QString> shared;
    for (const QString& line : lines) {
        const QRegularExpressionMatch match = indentation.match(line);
        if (match.hasMatch() && !shared)
            shared = match.captured();
        while (match.hasMatch() && !line.startsWith(*shared))
            shared->chop(1);
    }
    for (QString& line : lines)
        if (shared && line.startsWith(*shared))
            line.remove(0, shared->size());
    return lines.join('\n');
}

/// Qt would end a line at these and Python does not, so the rest of a comment would turn into code.
QString withoutSeparators(QString code) {
    return code.replace(QChar::LineSeparator, ' ').replace(QChar::ParagraphSeparator, ' ');
}

} // namespace

CodeEditor::CodeEditor() : gutter_(new QWidget(this)), highlighter_(new PythonHighlighter(makeWrappingDocument(this))) {
    setDocument(highlighter_->document());
    setObjectName("editor");
    setAccessibleName(tr("Pipeline code"));
    setFont(codeFont(12));
    document()->setDefaultFont(font());
    setWordWrapMode(QTextOption::WrapAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTabStopDistance(indentWidth * QFontMetricsF(font()).horizontalAdvance(' '));
    setPlaceholderText(tr("Type or paste Python, or add a step."));
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

std::string CodeEditor::code() const {
    return toPlainText().toStdString();
}

int CodeEditor::cursorByte() const {
    return static_cast<int>(toPlainText().left(textCursor().position()).toUtf8().size());
}

QTextCursor CodeEditor::cursorOver(int beginByte, int endByte) const {
    const QByteArray bytes = toPlainText().toUtf8();
    const auto positionOf = [&](int byte) { return static_cast<int>(QString::fromUtf8(bytes.left(byte)).size()); };
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(beginByte));
    cursor.setPosition(positionOf(endByte), QTextCursor::KeepAnchor);
    return cursor;
}

void CodeEditor::apply(const TextEdit& edit) {
    QTextCursor cursor = cursorOver(edit.begin, edit.end);
    cursor.beginEditBlock();
    cursor.insertText(QString::fromStdString(edit.text));
    cursor.endEditBlock();
    setTextCursor(cursor);
}

void CodeEditor::reset(const QString& code) {
    setPlainText(withoutSeparators(code));
}

void CodeEditor::rewrite(const QString& code) {
    const std::u32string before = toPlainText().toStdU32String();
    const std::u32string after = withoutSeparators(code).toStdU32String();
    const auto [oldBegin, newBegin] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    const auto [oldEnd, newEnd] = std::mismatch(before.rbegin(), std::reverse_iterator(oldBegin), after.rbegin(),
                                                std::reverse_iterator(newBegin));
    const auto utf8 = [](auto begin, auto end) { return QString::fromStdU32String({begin, end}).toStdString(); };
    apply({static_cast<int>(utf8(before.begin(), oldBegin).size()),
           static_cast<int>(utf8(before.begin(), oldEnd.base()).size()), utf8(newBegin, newEnd.base())});
}

void CodeEditor::markFindings(const std::vector<std::pair<Span, Tone>>& findings) {
    findings_.clear();
    for (const auto& [span, tone] : findings)
        if (span.isWritten())
            findings_.emplace_back(cursorOver(span.begin, span.end), tone);
    showMarks();
}

std::optional<Tone> CodeEditor::signAt(int line) const {
    for (const auto& [cursor, tone] : findings_)
        if (document()->findBlock(cursor.selectionStart()).blockNumber() + 1 == line)
            return tone;
    return {};
}

void CodeEditor::markProblem(const Span& span) {
    problem_ = span.isWritten() ? cursorOver(span.begin, span.end) : QTextCursor();
    showMarks();
}

void CodeEditor::markStep(const Span& span) {
    step_ = span.isWritten() ? cursorOver(span.begin, span.end) : QTextCursor();
    showMarks();
}

void CodeEditor::showMarks() {
    const Theme& theme = currentTheme();
    QList<QTextEdit::ExtraSelection> marks;
    if (!step_.isNull()) {
        marks.append({step_, {}});
        marks.back().format.setBackground(theme.tint(theme.accent));
        marks.back().format.setProperty(QTextFormat::FullWidthSelection,
                                        step_.selectedText().contains(QChar::ParagraphSeparator));
    }
    for (const auto& [cursor, tone] : findings_) {
        marks.append({cursor, {}});
        marks.back().format.setUnderlineStyle(tone == Tone::Neutral ? QTextCharFormat::DotLine
                                                                    : QTextCharFormat::WaveUnderline);
        marks.back().format.setUnderlineColor(theme.colourOf(tone));
        marks.back().format.setBackground(theme.tint(theme.colourOf(tone)));
    }
    if (!problem_.isNull()) {
        marks.append({problem_, {}});
        marks.back().cursor.setPosition(problem_.selectionStart());
        marks.back().format.setBackground(theme.tint(theme.error));
        marks.back().format.setProperty(QTextFormat::FullWidthSelection, true);
        marks.append({problem_, {}});
        marks.back().format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        marks.back().format.setUnderlineColor(theme.error);
    }
    setExtraSelections(marks);
    gutter_->update();
}

void CodeEditor::placeGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(10, blockCount()))) + 26;
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, height());
}

void CodeEditor::paintGutter() {
    const Theme& theme = currentTheme();
    const QTextBlock faulty = problem_.isNull() ? QTextBlock() : document()->findBlock(problem_.selectionStart());
    QPainter painter(gutter_);
    painter.setFont(codeFont(11));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line(0, blockBoundingGeometry(block).translated(contentOffset()).top(), gutter_->width(),
                          fontMetrics().height());
        if (line.top() > viewport()->height())
            break;
        if (const std::optional<Tone> tone = signAt(block.blockNumber() + 1); tone && block != faulty)
            drawToneSign(painter, {11, line.center().y()}, *tone, 6.5);
        if (block == faulty)
            painter.fillRect(line.adjusted(4, 0, -4, 0), theme.error);
        painter.setPen(block == faulty ? theme.panel : theme.muted);
        painter.drawText(line.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(block.blockNumber() + 1));
    }
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

void CodeEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        highlighter_->rehighlight();
        showMarks();
    }
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        breakLine();
    else if (event->key() == Qt::Key_Tab && !textCursor().hasSelection())
        insertPlainText(QString(indentWidth - textCursor().positionInBlock() % indentWidth, ' '));
    else
        QPlainTextEdit::keyPressEvent(event);
}

void CodeEditor::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection())
        emit clickedAt(cursorByte());
}

/// Keeps the line's indentation, and deepens it after an opening bracket or a colon.
void CodeEditor::breakLine() {
    static const QRegularExpression leadingSpace(R"(^[ \t]*)");
    static const QRegularExpression opensBlock(R"([(\[{:]\s*$)");
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    insertPlainText('\n' + leadingSpace.match(before).captured() +
                    QString(before.contains(opensBlock) ? indentWidth : 0, ' '));
    ensureCursorVisible();
}

/// Leaves dropped files to the window.
void CodeEditor::dragEnterEvent(QDragEnterEvent* event) {
    if (offersFiles(*event->mimeData()))
        event->ignore();
    else
        QPlainTextEdit::dragEnterEvent(event);
}

bool CodeEditor::canInsertFromMimeData(const QMimeData* source) const {
    return offersFiles(*source) || QPlainTextEdit::canInsertFromMimeData(source);
}

void CodeEditor::insertFromMimeData(const QMimeData* source) {
    const bool replacesAll = textCursor().selectedText().size() == document()->characterCount() - 1;
    if (offersFiles(*source)) {
        emit filesOffered(source);
    } else if (replacesAll && source->hasText()) {
        insertPlainText(dedented(source->text()));
        ensureCursorVisible();
    } else {
        QPlainTextEdit::insertFromMimeData(source);
    }
}

} // namespace rangelens::ui
