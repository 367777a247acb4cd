#pragma once

#include <QPlainTextDocumentLayout>

namespace rangelens::ui {

/// Wraps code where a programmer would, and indents the rest of a line beyond its start.
class HangingLayout : public QPlainTextDocumentLayout {
public:
    using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

    /// Qt asks for this before it uses a block's lines, and has no other hook for laying them out.
    QRectF blockBoundingRect(const QTextBlock& block) const override;
};

} // namespace rangelens::ui
