#include "ui/editor/python_highlighter.h"

#include "ui/widgets/theme.h"

#include <QRegularExpression>

namespace rangelens::ui {

void PythonHighlighter::highlightBlock(const QString& text) {
    static const QRegularExpression token(
        R"re((#.*)|("(?!"")(?:\\.|[^"\\])*+"?|'(?!'')(?:\\.|[^'\\])*+'?))re"
        R"re(|\b(and|as|assert|break|class|continue|def|del|elif|else|except|False|finally|for|from|global|if|import)re"
        R"re(|in|is|lambda|None|not|or|pass|raise|return|self|True|try|while|with|yield)\b)re"
        R"re(|((?:\b\d|\B\.\d)(?:[eE][-+]|[\w.])*+)|(\b\w++(?=\())|("""|'''))re");
    constexpr int longStringGroup = 6;
    const Theme& theme = currentTheme();
    const std::array colourOfGroup{theme.muted, theme.string, theme.keyword, theme.number, theme.call};

    // A block's state is the quote of the string that runs on past it.
    setCurrentBlockState(0);
    int position = previousBlockState() > 0 ? highlightLongString(text, 0, 0, QChar(previousBlockState())) : 0;
    for (auto match = token.match(text, position); match.hasMatch(); match = token.match(text, position)) {
        const auto begin = static_cast<int>(match.capturedStart());
        position = static_cast<int>(match.capturedEnd());
        if (match.lastCapturedIndex() == longStringGroup)
            position = highlightLongString(text, begin, position, text[begin]);
        else
            setFormat(begin, position - begin, colourOfGroup[match.lastCapturedIndex() - 1]);
    }
}

int PythonHighlighter::highlightLongString(const QString& text, int begin, int inside, QChar quote) {
    const auto closing = text.indexOf(QString(3, quote), inside);
    const auto end = static_cast<int>(closing < 0 ? text.size() : closing + 3);
    setFormat(begin, end - begin, currentTheme().string);
    if (closing < 0)
        setCurrentBlockState(quote.unicode());
    return end;
}

} // namespace rangelens::ui
