#include "core/program/syntax/halt.h"
#include "core/program/syntax/operator_names.h"
#include "core/program/syntax/parser.h"

#include <algorithm>

namespace rangelens {
namespace {

void checkAssignable(const Node& target) {
    using Kind = Node::Kind;
    if (target.is(Kind::Tuple) || target.is(Kind::List) || target.is(Kind::Starred))
        std::ranges::for_each(target.children, checkAssignable);
    else if (!target.is(Kind::Name) && !target.is(Kind::Attribute) && !target.is(Kind::Subscript))
        throw Halt(Problem::Cause::Syntax, target.span, "a value cannot be assigned to this");
}

/// Lines copied from inside a list, each ending in a comma, belong together.
void joinListLines(std::vector<Node>& statements, std::string_view code) {
    std::vector<Node> joined;
    for (Node& statement : statements) {
        const bool continues = !joined.empty() && joined.back().is(Node::Kind::Tuple) &&
                               joined.back().text.ends_with(',') && statement.kind < Node::Kind::Function;
        if (!continues) {
            joined.push_back(std::move(statement));
            continue;
        }
        Node& list = joined.back();
        list.span.end = statement.span.end;
        list.text = code.substr(list.span.begin, list.span.end - list.span.begin);
        if (statement.is(Node::Kind::Tuple))
            std::move(statement.children.begin(), statement.children.end(), std::back_inserter(list.children));
        else
            list.children.push_back(std::move(statement));
    }
    statements = std::move(joined);
}

} // namespace

Node Parser::program() {
    std::vector<Node> statements;
    while (peek().kind != Token::Kind::EndOfText)
        statement(statements);
    joinListLines(statements, code_);
    return make(Kind::Block, 0, std::move(statements));
}

void Parser::statement(std::vector<Node>& statements) {
    accept("async");
    if (accept("if"))
        statements.push_back(ifStatement(next_ - 1));
    else if (sees("for") || sees("while"))
        statements.push_back(loopStatement());
    else if (sees("with"))
        statements.push_back(withStatement());
    else if (seesMatch())
        statements.push_back(matchStatement());
    else if (sees("try"))
        statements.push_back(tryStatement());
    else if (sees("def") || sees("class") || sees("@"))
        statements.push_back(definition());
    else
        simpleStatements(statements);
}

/// A block ends at the first line to the left of its own first line. That forgives a paste whose first line lost its
/// indentation.
Node Parser::block(std::size_t header) {
    const Nested nested(*this);
    expect(":");
    const std::size_t first = next_;
    std::vector<Node> statements;
    if (peek().kind != Token::Kind::EndOfLine) {
        simpleStatements(statements);
        return make(Kind::Block, first, std::move(statements));
    }
    ++next_;
    const int indentation = peek().indentation;
    if (peek().kind == Token::Kind::EndOfText || indentation <= tokens_[header].indentation)
        throw Halt(Problem::Cause::Syntax, tokens_[first - 1].span, "an indented block should follow this line");
    while (peek().kind != Token::Kind::EndOfText && peek().indentation >= indentation)
        statement(statements);
    return make(Kind::Block, first + 1, std::move(statements));
}

bool Parser::acceptClause(std::string_view keyword, std::size_t header) {
    return peek().indentation >= tokens_[header].indentation && accept(keyword);
}

Node Parser::optionalBlock(std::string_view keyword, std::size_t header) {
    return acceptClause(keyword, header) ? block(header) : Node{.kind = Kind::Block};
}

void Parser::simpleStatements(std::vector<Node>& statements) {
    do
        statements.push_back(simpleStatement());
    while (accept(";") && peek().kind != Token::Kind::EndOfLine);
    if (peek().kind != Token::Kind::EndOfLine)
        fail("a comma or the end of the line");
    ++next_;
}

Node Parser::simpleStatement() {
    const std::size_t first = next_;
    if (sees("import") || sees("from"))
        return importStatement();
    if (accept("break") || accept("continue"))
        return make(tokens_[first].text == "break" ? Kind::Break : Kind::Continue, first);
    if (accept("return") || accept("raise")) {
        Node value = seesExpression() ? expressionList() : Node{};
        if (accept("from"))
            expression();
        return make(tokens_[first].text == "return" ? Kind::Return : Kind::Raise, first, nodes(std::move(value)));
    }
    if (accept("global") || accept("nonlocal"))
        return make(Kind::Outer, first, nodes(expressionList()), std::string(tokens_[first].text));
    if (sees("del"))
        return deleteStatement();
    if (sees("assert"))
        return assertStatement();
    if (sees("type") && peek(1).kind == Token::Kind::Name && (sees("=", 2) || sees("[", 2))) {
        next_ += 2;
        skipTypeParameters();
        expect("=");
        expression();
    } else if (!accept("pass")) {
        return assignmentOrExpression();
    }
    return make(Kind::Block, first);
}

/// As `if condition: pass` with `else: raise AssertionError(message)`.
Node Parser::assertStatement() {
    const std::size_t first = next_++;
    Node condition = expression();
    std::vector<Node> error = nodes(make(Kind::Name, first, {}, "AssertionError"));
    if (accept(","))
        error.push_back(expression());
    Node raise = make(Kind::Raise, first, nodes(make(Kind::Call, first, std::move(error))));
    return make(
        Kind::If, first,
        nodes(std::move(condition), Node{.kind = Kind::Block}, make(Kind::Block, first, nodes(std::move(raise)))));
}

std::size_t Parser::closingOf(std::size_t opening) const {
    for (int depth = 0;; ++opening) {
        const Token& token = tokens_[opening];
        if (token.kind == Token::Kind::Operator && token.text.size() == 1)
            depth += std::string_view("([{").contains(token.text)   ? 1
                     : std::string_view(")]}").contains(token.text) ? -1
                                                                    : 0;
        if (depth == 0)
            return opening;
    }
}

void Parser::skipTypeParameters() {
    if (sees("["))
        next_ = closingOf(next_) + 1;
}

/// `match` is a keyword only where its line ends in a colon.
bool Parser::seesMatch() const {
    std::size_t ahead = 1;
    while (sees("match") && peek(ahead).kind != Token::Kind::EndOfLine && peek(ahead).kind != Token::Kind::EndOfText)
        ++ahead;
    return ahead > 2 && sees(":", ahead - 1) && sees("case", ahead + 1);
}

/// Patterns are not evaluated, so each case becomes an `if` whose condition is unknown, and sets its names to that.
Node Parser::matchStatement() {
    const Nested nested(*this);
    const std::size_t header = next_++;
    Node unknown = make(Kind::Opaque, header, nodes(expressionList()), "`match`");
    expect(":");
    ++next_;
    std::vector<Node> cases;
    while (peek().indentation > tokens_[header].indentation && sees("case")) {
        const std::size_t first = next_++;
        std::vector<Node> body;
        for (std::size_t end = next_; !(next_ > end && sees(":")) && peek().kind != Token::Kind::EndOfLine;) {
            end = next_ > end || next_ == first + 1 ? closingOf(next_) : end;
            const bool captures = peek().kind == Token::Kind::Name && !sees("(", 1) && !sees(".", 1) && !sees("=", 1) &&
                                  tokens_[next_ - 1].text != ".";
            if (++next_; captures)
                body.push_back(
                    make(Kind::Assign, next_ - 1,
                         nodes(make(Kind::Name, next_ - 1, {}, std::string(tokens_[next_ - 1].text)), Node{})));
        }
        body.push_back(block(first));
        cases.push_back(make(Kind::Block, first, std::move(body)));
    }
    Node all = make(Kind::Block, header, std::move(cases));
    return make(Kind::If, header, nodes(std::move(unknown), std::move(all), Node{.kind = Kind::Block}));
}

Node Parser::deleteStatement() {
    const std::size_t first = next_++;
    Node targets = expressionList();
    std::vector<Node> deletions;
    for (Node& target : targets.is(Kind::Tuple) ? std::move(targets.children) : nodes(std::move(targets)))
        if (target.is(Kind::Subscript) || target.is(Kind::Attribute))
            deletions.push_back(make(Kind::Delete, first, nodes(std::move(target))));
    return make(Kind::Block, first, std::move(deletions));
}

Node Parser::assignmentOrExpression() {
    const std::size_t first = next_;
    std::vector<Node> parts = nodes(expressionList());
    if (accept(":")) {
        Node annotation = expressionList();
        // An entry copied from inside a dict.
        if (parts.front().is(Kind::Constant))
            return annotation.is(Kind::Tuple) ? std::move(annotation.children.front()) : std::move(annotation);
        if (!sees("="))
            return make(Kind::Block, first);
    }
    const std::string_view text = peek().text;
    const BinaryOperator* augmenting =
        text.ends_with('=') ? findBinaryOperator(text.substr(0, text.size() - 1)) : nullptr;
    if (augmenting != nullptr && augmenting->strength > 0) {
        ++next_;
        checkAssignable(parts.front());
        parts.push_back(expressionList());
        const std::string_view function = augmenting->function;
        return make(Kind::Augment, first, std::move(parts), 'i' + std::string(function.substr(0, function.find('_'))));
    }
    while (accept("=")) {
        checkAssignable(parts.back());
        parts.push_back(expressionList());
    }
    return parts.size() == 1 ? std::move(parts.front()) : make(Kind::Assign, first, std::move(parts));
}

std::string Parser::dottedName() {
    std::string name;
    while (sees(".") || sees("..."))
        name += tokens_[next_++].text;
    if (!sees("import"))
        name += expectName();
    while (accept("."))
        name += '.' + expectName();
    return name;
}

Node Parser::importStatement() {
    const std::size_t first = next_;
    const std::string module = accept("from") ? dottedName() : "";
    expect("import");
    const bool isBracketed = accept("(");
    std::vector<Node> imports;
    do {
        if (sees(")"))
            break;
        const std::size_t start = next_;
        const std::string member = accept("*") ? "*" : dottedName();
        const bool isRenamed = accept("as");
        const std::string name = isRenamed ? expectName() : member.substr(0, member.find('.'));
        imports.push_back(make(Kind::Import, start, {}, name));
        if (module.empty())
            imports.back().constant = isRenamed ? member : name;
        else
            imports.back().constant = member == "*" ? module : module + '.' + member;
    } while (accept(","));
    if (isBracketed)
        expect(")");
    return make(Kind::Block, first, std::move(imports));
}

Node Parser::ifStatement(std::size_t header) {
    const Nested nested(*this);
    const std::size_t first = next_ - 1;
    Node condition = expression();
    Node body = block(header);
    Node otherwise = acceptClause("elif", header) ? ifStatement(header) : optionalBlock("else", header);
    return make(Kind::If, first, nodes(std::move(condition), std::move(body), std::move(otherwise)));
}

Node Parser::loopStatement() {
    const std::size_t first = next_++;
    const bool isFor = tokens_[first].text == "for";
    std::vector<Node> parts;
    if (isFor) {
        parts.push_back(targetList());
        checkAssignable(parts.back());
        expect("in");
    }
    parts.push_back(expressionList());
    parts.push_back(block(first));
    parts.push_back(optionalBlock("else", first));
    return make(isFor ? Kind::For : Kind::While, first, std::move(parts));
}

Node Parser::withStatement() {
    const std::size_t header = next_++;
    const bool isBracketed = sees("(") && !sees(")", 1) && tokens_[closingOf(next_) + 1].text == ":";
    next_ += isBracketed ? 1 : 0;
    return withItems(header, isBracketed);
}

/// `with a, b:` is `with b:` inside `with a:`.
Node Parser::withItems(std::size_t header, bool isBracketed) {
    const Nested nested(*this);
    const std::size_t first = next_;
    Node manager = expression();
    Node name = accept("as") ? target() : Node{};
    const bool hasMore = accept(",") && !sees(")");
    if (!hasMore && isBracketed)
        expect(")");
    Node body = hasMore ? withItems(header, isBracketed) : block(header);
    return make(Kind::With, first, nodes(std::move(name), std::move(manager), std::move(body)));
}

Node Parser::tryStatement() {
    const std::size_t first = next_++;
    Node body = block(first);
    std::vector<Node> handlers;
    while (acceptClause("except", first)) {
        const std::size_t start = next_ - 1;
        accept("*");
        Node exception = sees(":") ? Node{} : expressionList();
        if (accept("as"))
            expectName();
        handlers.push_back(make(Kind::Pair, start, nodes(std::move(exception), block(first))));
    }
    Node handlerList = make(Kind::List, first, std::move(handlers));
    Node otherwise = optionalBlock("else", first);
    Node finally = optionalBlock("finally", first);
    return make(Kind::Try, first,
                nodes(std::move(body), std::move(handlerList), std::move(otherwise), std::move(finally)));
}

Node Parser::definition() {
    std::vector<Node> decorators;
    while (accept("@")) {
        decorators.push_back(expression());
        next_ += peek().kind == Token::Kind::EndOfLine ? 1 : 0;
    }
    accept("async");
    const std::size_t first = next_;
    if (accept("class")) {
        std::string name = expectName();
        skipTypeParameters();
        std::vector<Node> bases;
        for (const bool hasBases = accept("("); hasBases && !accept(")"); accept(","))
            bases.push_back(argument());
        Node baseList = make(Kind::List, first, std::move(bases));
        Node body = block(first);
        return make(
            Kind::Class, first,
            nodes(std::move(baseList), std::move(body), Node{.kind = Kind::List, .children = std::move(decorators)}),
            std::move(name));
    }
    expect("def");
    std::string name = expectName();
    skipTypeParameters();
    expect("(");
    Node signature = parameters(")");
    if (accept("->"))
        expression();
    Node decoratorList = make(Kind::List, first, std::move(decorators));
    return make(Kind::Function, first, nodes(std::move(signature), block(first), std::move(decoratorList)),
                std::move(name));
}

} // namespace rangelens
