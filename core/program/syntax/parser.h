#pragma once

#include "core/program/syntax/lexer.h"
#include "core/program/syntax/syntax.h"

namespace rangelens {

/// Recursive descent over Python's grammar. Expressions are in parse_expression.cpp, the rest in parse_statement.cpp.
class Parser {
public:
    explicit Parser(std::string_view code);

    Node program();

private:
    using Kind = Node::Kind;

    /// Bounds the depth of the recursion.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        ~Nested() { --*depth_; }
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;

    private:
        int* depth_;
    };

    const Token& peek(std::size_t ahead = 0) const;
    bool sees(std::string_view text, std::size_t ahead = 0) const;
    bool accept(std::string_view text);
    void expect(std::string_view text);
    std::string expectName();
    [[noreturn]] void fail(std::string_view wanted) const;
    /// A node from the token at `first` to the last one read.
    Node make(Kind kind, std::size_t first, std::vector<Node> children = {}, std::string name = {}) const;
    template <class... Children>
    static std::vector<Node> nodes(Children... children) {
        std::vector<Node> all;
        (all.push_back(std::move(children)), ...);
        return all;
    }

    bool seesFor() const { return sees("for") || (sees("async") && sees("for", 1)); }
    bool seesExpression() const;
    Node expressionList();
    Node targetList();
    Node commaSeparated(Node (Parser::*item)());
    Node starredExpression();
    Node expression();
    Node disjunction();
    Node conjunction();
    Node negation();
    Node comparison();
    std::string acceptComparison();
    Node arithmetic(int weakest);
    Node target();
    Node unary();
    Node postfix();
    Node atom();
    Node strings();
    Node bracketed(Kind kind, std::string_view closing);
    Node braced();
    Node comprehension(std::size_t first, Node element);
    Node subscriptItem();
    Node argument();
    Node parameters(std::string_view closing);

    void statement(std::vector<Node>& statements);
    Node block(std::size_t header);
    bool acceptClause(std::string_view keyword, std::size_t header);
    Node optionalBlock(std::string_view keyword, std::size_t header);
    void simpleStatements(std::vector<Node>& statements);
    Node simpleStatement();
    Node assignmentOrExpression();
    Node importStatement();
    Node deleteStatement();
    std::string dottedName();
    Node ifStatement(std::size_t header);
    Node loopStatement();
    Node withStatement();
    Node withItems(std::size_t header, bool isBracketed);
    bool seesMatch() const;
    Node matchStatement();
    Node assertStatement();
    void skipTypeParameters();
    /// The place of the token that closes the bracket at `opening`.
    std::size_t closingOf(std::size_t opening) const;
    Node tryStatement();
    Node definition();

    std::string_view code_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
};

} // namespace rangelens
