#pragma once

#include <QSyntaxHighlighter>

namespace rangelens::ui {

class PythonHighlighter : public QSyntaxHighlighter {
public:
    explicit PythonHighlighter(QTextDocument* document) : QSyntaxHighlighter(document) {}

protected:
    void highlightBlock(const QString& text) override;

private:
    /// Colours a triple-quoted string from `begin`, looking for its end from `inside`. Returns where it ends.
    int highlightLongString(const QString& text, int begin, int inside, QChar quote);
};

} // namespace rangelens::ui
