#include "ui/editor/hanging_layout.h"

#include <QTextBlock>

namespace rangelens::ui {
namespace {

/// How much of `fitting` to keep on its line: up to a space or a bracket, or else a dot.
int lengthBeforeBreak(QStringView fitting) {
    const qsizetype indentation = fitting.trimmed().data() - fitting.data();
    for (const QStringView marks : {QStringView(u" ([{"), QStringView(u".,=")})
        for (qsizetype length = fitting.size(); length > indentation + (fitting.size() - indentation) / 3; --length)
            if (marks.contains(fitting[length - 1]) && !fitting.sliced(length).startsWith(u')'))
                return static_cast<int>(length);
    return static_cast<int>(fitting.size());
}

void wrapWithHangingIndent(QTextLayout& layout, const QString& text) {
    const QTextLine first = layout.lineAt(0);
    const double left = first.x();
    const double width = first.width();
    const double pitch = layout.lineAt(1).y() - first.y();
    const auto indentation = static_cast<int>(QStringView(text).trimmed().data() - text.data());
    const double step = 2 * (first.cursorToX(indentation + 1) - first.cursorToX(indentation));
    const double hang = std::clamp(first.cursorToX(indentation) - left + step, 1.0, std::max(1.0, width / 2));

    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        const double indent = line.lineNumber() == 0 ? 0 : hang;
        line.setLeadingIncluded(true);
        line.setLineWidth(width - indent);
        if (line.textStart() + line.textLength() < text.size())
            line.setNumColumns(lengthBeforeBreak(QStringView(text).sliced(line.textStart(), line.textLength())),
                               width - indent);
        line.setPosition({left + indent, pitch * line.lineNumber()});
    }
    layout.endLayout();
}

} // namespace

QRectF HangingLayout::blockBoundingRect(const QTextBlock& block) const {
    const QRectF plain = QPlainTextDocumentLayout::blockBoundingRect(block);
    QTextLayout* layout = block.layout();
    if (layout == nullptr || layout->lineCount() < 2 || layout->lineAt(1).x() > layout->lineAt(0).x())
        return plain;
    wrapWithHangingIndent(*layout, block.text());
    if (block.lineCount() != layout->lineCount()) {
        QTextBlock(block).setLineCount(layout->lineCount());
        emit document() -> documentLayout()->documentSizeChanged(documentSize());
    }
    return QPlainTextDocumentLayout::blockBoundingRect(block);
}

} // namespace rangelens::ui
