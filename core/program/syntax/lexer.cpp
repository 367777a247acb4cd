#include "core/program/syntax/lexer.h"

#include "core/ops/object.h"
#include "core/program/syntax/halt.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::string_view noBreakSpace = "\xC2\xA0";

/// Web pages and chats put these into copied code.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> invisibleLetters = {{
    {"\u200b", "zero-width space (U+200B)"},
    {"\u200c", "zero-width non-joiner (U+200C)"},
    {"\u200d", "zero-width joiner (U+200D)"},
    {"\u200e", "left-to-right mark (U+200E)"},
    {"\u2060", "word joiner (U+2060)"},
    {"\ufeff", "zero-width space (U+FEFF)"},
    {"\u00ad", "soft hyphen (U+00AD)"},
}};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isNameLetter(char letter) {
    const char lower = static_cast<char>(letter | 0x20);
    return (lower >= 'a' && lower <= 'z') || isDigit(letter) || letter == '_' ||
           static_cast<unsigned char>(letter) > 127;
}

/// In a field's format, only braces are brackets.
int changeOfDepth(char letter, bool isFormat) {
    if (std::string_view(isFormat ? "{" : "{([").contains(letter))
        return 1;
    return std::string_view(isFormat ? "}" : "})]").contains(letter) ? -1 : 0;
}

class Lexer {
public:
    explicit Lexer(std::string_view code) : code_(code) {}

    std::vector<Token> run() && {
        while (skipSpace()) {
            if (startsStatement())
                indentation_ = column_;
            readToken();
        }
        if (!brackets_.empty())
            throw Halt(Problem::Cause::Syntax, brackets_.back().span,
                       fmt::format("this `{}` is never closed", brackets_.back().text));
        endLine();
        add(Token::Kind::EndOfText, at_, line_);
        return std::move(tokens_);
    }

private:
    std::string_view rest() const { return code_.substr(at_); }
    bool startsStatement() const { return tokens_.empty() || tokens_.back().kind == Token::Kind::EndOfLine; }

    void add(Token::Kind kind, std::size_t begin, int line) {
        tokens_.push_back({kind,
                           code_.substr(begin, at_ - begin),
                           {static_cast<int>(begin), static_cast<int>(at_), line},
                           indentation_});
    }

    void endLine() {
        if (!startsStatement() && brackets_.empty())
            add(Token::Kind::EndOfLine, at_, line_);
    }

    void passLineBreak() {
        at_ += rest().starts_with("\r\n") ? 2 : 1;
        ++line_;
        column_ = 0;
    }

    /// Whether a token follows.
    bool skipSpace() {
        constexpr int tabStop = 8;
        while (at_ < code_.size()) {
            const char letter = code_[at_];
            if (letter == '\n' || letter == '\r') {
                endLine();
                passLineBreak();
            } else if (rest().starts_with("\\\n") || rest().starts_with("\\\r")) {
                ++at_;
                passLineBreak();
            } else if (letter == '#') {
                at_ = std::min(code_.find_first_of("\r\n", at_), code_.size());
            } else if (letter == ' ' || letter == '\t' || letter == '\f' || rest().starts_with(noBreakSpace)) {
                column_ += letter == '\t' ? tabStop - column_ % tabStop : letter == '\f' ? 0 : 1;
                at_ += letter == noBreakSpace[0] ? noBreakSpace.size() : 1;
            } else {
                return true;
            }
        }
        return false;
    }

    [[noreturn]] void fail(std::size_t begin, int line, std::string message) const {
        throw Halt(Problem::Cause::Syntax, {static_cast<int>(begin), static_cast<int>(std::max(at_, begin + 1)), line},
                   std::move(message));
    }

    void readToken() {
        const std::size_t begin = at_;
        const int line = line_;
        if (isDigit(code_[at_]) || (code_[at_] == '.' && rest().size() > 1 && isDigit(rest()[1]))) {
            readNumber();
            return add(Token::Kind::Number, begin, line);
        }
        while (at_ < code_.size() && isNameLetter(code_[at_]) && !rest().starts_with(noBreakSpace))
            ++at_;
        const std::string_view word = code_.substr(begin, at_ - begin);
        for (const auto& [bytes, name] : invisibleLetters)
            if (word.contains(bytes))
                fail(begin, line,
                     fmt::format("this line has an invisible {}, which Python does not take; delete it", name));
        if (word.contains("\xE2\x80"))
            fail(begin, line, "Python does not take typographic quotes or dashes; type plain ones instead");
        const bool isPrefix = word.size() <= 2 && word.find_first_not_of("rRbBfFuUtT") == std::string_view::npos;
        if (isPrefix && (rest().starts_with('"') || rest().starts_with('\''))) {
            readString(begin);
            return add(Token::Kind::String, begin, line);
        }
        if (!word.empty())
            return add(Token::Kind::Name, begin, line);
        readOperator();
    }

    void readNumber() {
        const bool isHex = rest().starts_with("0x") || rest().starts_with("0X");
        bool hasPoint = false;
        for (; at_ < code_.size(); ++at_) {
            const char letter = code_[at_];
            const bool signsExponent = (letter == '-' || letter == '+') && !isHex && (code_[at_ - 1] | 0x20) == 'e';
            if (letter == '.' ? std::exchange(hasPoint, true) : !signsExponent && (!isNameLetter(letter) || letter < 0))
                break;
        }
    }

    void readString(std::size_t begin) {
        const int line = line_;
        const bool isTriple = rest().starts_with(std::string(3, code_[at_]));
        const std::string_view quote = code_.substr(at_, isTriple ? 3 : 1);
        const bool hasFields = code_.substr(begin, at_ - begin).find_first_of("fFtT") != std::string_view::npos;
        at_ += quote.size();
        while (!rest().starts_with(quote)) {
            if (hasFields && rest().starts_with('{')) {
                readField(begin);
                continue;
            }
            const bool escaped = rest().starts_with('\\') && !(hasFields && rest().starts_with("\\{"));
            at_ += escaped ? 1 : 0;
            const bool breaksLine = rest().starts_with('\n') || rest().starts_with('\r');
            if (rest().empty() || (breaksLine && !isTriple && !escaped))
                fail(begin, line, "this string is never closed");
            if (breaksLine)
                passLineBreak();
            else
                ++at_;
        }
        at_ += quote.size();
    }

    /// The expression in an f-string's braces may hold any quotes. Its format, after the colon, is plain text.
    void readField(std::size_t begin) {
        const int line = line_;
        if (rest().starts_with("{{")) {
            at_ += 2;
            return;
        }
        if (++fields_ > maxNesting)
            fail(begin, line, "these f-strings are nested too deeply");
        ++at_;
        bool isFormat = false;
        for (int depth = 0; depth >= 0;) {
            if (rest().empty())
                fail(begin, line, "this string is never closed");
            const char letter = code_[at_];
            isFormat = isFormat || (letter == ':' && depth == 0);
            depth += changeOfDepth(letter, isFormat);
            if ((letter == '"' || letter == '\'') && (!isFormat || depth > 0))
                readString((code_[at_ - 1] | 0x20) == 'f' && !isNameLetter(code_[at_ - 2]) ? at_ - 1 : at_);
            else if (letter == '\n' || letter == '\r')
                passLineBreak();
            else
                ++at_;
        }
        --fields_;
    }

    void readOperator() {
        constexpr std::array longOperators = {"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>",
                                              "<<",  "<=",  ">=",  "==",  "!=",  "+=", "-=", "*=",
                                              "/=",  "%=",  "&=",  "|=",  "^=",  "@=", "->", ":="};
        const std::size_t begin = at_;
        const char letter = code_[at_];
        if (!std::string_view("+-*/%@&|^~<>=()[]{},:.;").contains(letter) && !rest().starts_with("!="))
            fail(begin, line_,
                 letter < ' ' ? "this is not Python text" : fmt::format("`{}` has no meaning in Python", letter));
        const auto* found =
            std::ranges::find_if(longOperators, [&](const char* text) { return rest().starts_with(text); });
        at_ += found == longOperators.end() ? 1 : std::string_view(*found).size();
        add(Token::Kind::Operator, begin, line_);

        constexpr std::string_view opening = "([{";
        if (opening.contains(letter)) {
            brackets_.push_back(tokens_.back());
        } else if (const std::size_t pair = std::string_view(")]}").find(letter); pair != std::string_view::npos) {
            if (brackets_.empty())
                fail(begin, line_, fmt::format("this `{}` closes nothing", letter));
            if (brackets_.back().text[0] != opening[pair])
                fail(begin, line_,
                     fmt::format("this `{}` does not match the `{}` on line {}", letter, brackets_.back().text,
                                 brackets_.back().span.line));
            brackets_.pop_back();
        }
    }

    std::string_view code_;
    std::size_t at_ = 0;
    int line_ = 1;
    int column_ = 0;
    int indentation_ = 0;
    /// How deeply f-strings are nested here.
    int fields_ = 0;
    std::vector<Token> tokens_;
    std::vector<Token> brackets_;
};

} // namespace

std::vector<Token> tokenize(std::string_view code) {
    return Lexer(code).run();
}

} // namespace rangelens
