#include "core/program/syntax/pasted_text.h"

#include "core/program/syntax/halt.h"

#include <cctype>
#include <optional>

namespace rangelens {
namespace {

/// How many bytes at the start of the line are no code. `text` is the line from its first visible letter.
std::size_t lengthOfMark(std::string_view text, bool isSession) {
    if (text.starts_with(">>>") || (isSession && text.starts_with("...")) || text.starts_with("...:"))
        return text.starts_with("...:") ? 4 : 3;
    if (text.starts_with("In [") && text.contains("]:"))
        return text.find("]:") + 2;
    const bool isCommand = text.size() > 1 && (text[0] == '%' || text[0] == '!') &&
                           (std::isalpha(static_cast<unsigned char>(text[1])) != 0 || text[1] == '%');
    return isSession || isCommand || text.starts_with("```") || text.starts_with("Out[") ? text.size() : 0;
}

} // namespace

std::string asPythonText(std::string_view code) {
    if (code.starts_with("\xFF\xFE") || code.starts_with("\xFE\xFF") ||
        (code.size() > 1 && (code[0] == 0) != (code[1] == 0)))
        throw Halt(Problem::Cause::Syntax, {0, 0, 1},
                   "the code is saved as UTF-16, which Python does not take; save it as UTF-8");
    if (code.contains("\"nbformat\"") && code.contains("\"cells\"") &&
        code[code.find_first_not_of(" \r\n\xEF\xBB\xBF")] == '{')
        throw Halt(Problem::Cause::Syntax, {0, 0, 1},
                   "this is a Jupyter notebook, not Python; paste its cells, or convert it with `jupyter nbconvert "
                   "--to script`");
    std::string text(code);
    // A form feed is white space that does not count as indentation.
    if (text.starts_with("\xEF\xBB\xBF"))
        text.replace(0, 3, 3, '\f');
    return text;
}

std::string withoutPasteMarks(std::string text) {
    std::optional<bool> isSession;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\f\r\n", at)) != std::string::npos;) {
        const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
        const std::string_view line = std::string_view(text).substr(at, end - at);
        // Only the first line decides, since docstrings may hold examples with prompts.
        if (!isSession && !line.starts_with("```") && !line.starts_with('#'))
            isSession = line.starts_with(">>>");
        const std::size_t length = lengthOfMark(line, isSession.value_or(false));
        text.replace(at, length, length, ' ');
        at = end;
    }
    return text;
}

} // namespace rangelens
