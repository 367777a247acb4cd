#include "core/program/syntax/parser.h"

#include "core/program/syntax/halt.h"
#include "core/program/syntax/pasted_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

Halt nestedTooDeeply(Span span) {
    return {Problem::Cause::Limit, span, fmt::format("the code is nested more than {} deep; split it up", maxNesting)};
}

} // namespace

Parser::Parser(std::string_view code) : code_(code), tokens_(tokenize(code)) {}

Parser::Nested::Nested(Parser& parser) : depth_(&parser.depth_) {
    if (*depth_ > maxNesting)
        throw nestedTooDeeply(parser.peek().span);
    ++*depth_;
}

const Token& Parser::peek(std::size_t ahead) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool Parser::sees(std::string_view text, std::size_t ahead) const {
    return peek(ahead).text == text;
}

bool Parser::accept(std::string_view text) {
    const bool seen = sees(text);
    next_ += seen ? 1 : 0;
    return seen;
}

void Parser::expect(std::string_view text) {
    if (!accept(text))
        fail(fmt::format("`{}`", text));
}

std::string Parser::expectName() {
    if (peek().kind != Token::Kind::Name)
        fail("a name");
    return std::string(tokens_[next_++].text);
}

void Parser::fail(std::string_view wanted) const {
    if (peek().text.empty())
        throw Halt(Problem::Cause::Syntax, tokens_[next_ - 1].span,
                   fmt::format("the line ends where {} should follow", wanted));
    const std::string_view seen = peek().kind == Token::Kind::String ? "a string" : peek().text;
    throw Halt(Problem::Cause::Syntax, peek().span,
               fmt::format("expected {} before {}", wanted,
                           peek().kind == Token::Kind::String ? std::string(seen) : fmt::format("`{}`", seen)));
}

Node Parser::make(Kind kind, std::size_t first, std::vector<Node> children, std::string name) const {
    std::size_t last = std::max(next_, first + 1) - 1;
    while (last > first && tokens_[last].text.empty())
        --last;
    const Span span{tokens_[first].span.begin, tokens_[last].span.end, tokens_[first].span.line};
    Node node{kind, span, code_.substr(span.begin, span.end - span.begin), std::move(name), {}, std::move(children)};
    for (const Node& child : node.children)
        node.height = std::max(node.height, child.height + 1);
    // A long chain such as `1 + 1 + ...` is read in a loop, yet makes a deep tree.
    if (node.height > 2 * maxNesting)
        throw nestedTooDeeply(span);
    return node;
}

namespace {

SyntaxTree parsedAsItIs(std::string code) {
    auto text = std::make_unique<const std::string>(std::move(code));
    Node root = Parser(*text).program();
    return {std::move(text), std::move(root)};
}

/// Valid Python is never cleaned: a docstring may hold a fence, and a continued line may start with `%`.
SyntaxTree parsedOrCleaned(const std::string& code) {
    // A notebook's prompts happen to be valid annotations.
    const auto hasPrompt = [&](const std::string& prompt) {
        return code.starts_with(prompt) || code.contains('\n' + prompt);
    };
    if (hasPrompt("In [") || hasPrompt("Out["))
        return parsedAsItIs(withoutPasteMarks(code));
    try {
        return parsedAsItIs(code);
    } catch (const Halt& plain) {
        try {
            return parsedAsItIs(withoutPasteMarks(code));
        } catch (const Halt& cleaned) {
            if (cleaned.problem.span.begin < plain.problem.span.begin && !code.starts_with(">>>") &&
                code.contains(R"(""")"))
                throw Halt(plain);
            throw;
        }
    }
}

} // namespace

SyntaxTree parse(std::string_view code, std::string_view file) try {
    constexpr std::size_t longestProgram = 1'000'000;
    if (code.size() > longestProgram)
        throw Halt(Problem::Cause::Limit, {0, 0, 1}, "the program is longer than 1 MB; paste only the preprocessing");
    auto [text, root] = parsedOrCleaned(asPythonText(code));
    [file](this const auto& nameFile, Node& node) -> void {
        node.span.file = file;
        std::ranges::for_each(node.children, nameFile);
    }(root);
    return {std::move(text), std::move(root)};
} catch (Halt& halt) {
    halt.problem.span.file = file;
    throw;
}

} // namespace rangelens
