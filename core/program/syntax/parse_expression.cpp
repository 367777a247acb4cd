#include "core/program/syntax/halt.h"
#include "core/program/syntax/literals.h"
#include "core/program/syntax/operator_names.h"
#include "core/program/syntax/parser.h"

#include <algorithm>
#include <set>

namespace rangelens {
namespace {

bool isReservedWord(std::string_view word) {
    constexpr std::array words = {"and",  "as",       "assert",  "break", "class", "continue", "def", "del",    "elif",
                                  "else", "except",   "finally", "for",   "from",  "global",   "if",  "import", "in",
                                  "is",   "nonlocal", "or",      "pass",  "raise", "return",   "try", "while",  "with"};
    return std::ranges::contains(words, word);
}

void checkArgumentOrder(const std::vector<Node>& call) {
    const auto isByKeyword = [](const Node& node) {
        return node.is(Node::Kind::Keyword) || node.is(Node::Kind::DoubleStarred);
    };
    const Node& last = call.back();
    if (isByKeyword(call[call.size() - 2]) && !isByKeyword(last) && !last.is(Node::Kind::Starred))
        throw Halt(Problem::Cause::Syntax, last.span, "an argument without a keyword cannot follow one with a keyword");
}

} // namespace

bool Parser::seesExpression() const {
    if (peek().kind == Token::Kind::Operator)
        return sees("...") || (peek().text.size() == 1 && std::string_view("([{-+~*").contains(peek().text));
    return !peek().text.empty() && !isReservedWord(peek().text);
}

Node Parser::commaSeparated(Node (Parser::*item)()) {
    const std::size_t first = next_;
    std::vector<Node> items = nodes((this->*item)());
    if (!sees(","))
        return std::move(items.front());
    while (accept(",") && (seesExpression() || (item == &Parser::subscriptItem && sees(":"))))
        items.push_back((this->*item)());
    return make(Kind::Tuple, first, std::move(items));
}

Node Parser::expressionList() {
    return commaSeparated(&Parser::starredExpression);
}

Node Parser::targetList() {
    return commaSeparated(&Parser::target);
}

Node Parser::target() {
    const std::size_t first = next_;
    return accept("*") ? make(Kind::Starred, first, nodes(postfix())) : postfix();
}

Node Parser::starredExpression() {
    const std::size_t first = next_;
    return accept("*") ? make(Kind::Starred, first, nodes(arithmetic(1))) : expression();
}

Node Parser::expression() {
    const Nested nested(*this);
    const std::size_t first = next_;
    if (accept("lambda")) {
        Node signature = parameters(":");
        Node body = expression();
        return make(Kind::Function, first, nodes(std::move(signature), std::move(body), Node{}));
    }
    if (accept("yield")) {
        if (accept("from") || seesExpression())
            expressionList();
        return make(Kind::Opaque, first, {}, "`yield`");
    }
    Node value = disjunction();
    if (accept(":="))
        return make(Kind::Assign, first, nodes(std::move(value), expression()));
    if (!accept("if"))
        return value;
    Node condition = disjunction();
    expect("else");
    return make(Kind::Conditional, first, nodes(std::move(condition), std::move(value), expression()));
}

Node Parser::disjunction() {
    const std::size_t first = next_;
    Node left = conjunction();
    while (accept("or"))
        left = make(Kind::Or, first, nodes(std::move(left), conjunction()));
    return left;
}

Node Parser::conjunction() {
    const std::size_t first = next_;
    Node left = negation();
    while (accept("and"))
        left = make(Kind::And, first, nodes(std::move(left), negation()));
    return left;
}

Node Parser::negation() {
    const std::size_t first = next_;
    if (!accept("not"))
        return comparison();
    const Nested nested(*this);
    return make(Kind::Operator, first, nodes(negation()), "not_");
}

std::string Parser::acceptComparison() {
    if (accept("is"))
        return accept("not") ? "is_not" : "is_";
    if (sees("not") && sees("in", 1)) {
        next_ += 2;
        return "not_in";
    }
    if (accept("in"))
        return "in_";
    const BinaryOperator* found = findBinaryOperator(peek().text);
    if (found == nullptr || found->strength != 0)
        return {};
    ++next_;
    return std::string(found->function);
}

Node Parser::comparison() {
    const std::size_t first = next_;
    Node left = arithmetic(1);
    std::string name = acceptComparison();
    if (name.empty())
        return left;
    std::vector<Node> links = nodes(make(Kind::Operator, first, nodes(std::move(left), arithmetic(1)), name));
    while (!(name = acceptComparison()).empty())
        links.push_back(make(Kind::Operator, first, nodes(arithmetic(1)), name));
    return links.size() == 1 ? std::move(links.front()) : make(Kind::Chain, first, std::move(links));
}

Node Parser::arithmetic(int weakest) {
    const std::size_t first = next_;
    Node left = unary();
    for (const BinaryOperator* found = nullptr;
         (found = findBinaryOperator(peek().text)) != nullptr && found->strength >= weakest;) {
        ++next_;
        left = make(Kind::Operator, first, nodes(std::move(left), arithmetic(found->strength + 1)),
                    std::string(found->function));
    }
    return left;
}

Node Parser::unary() {
    const std::size_t first = next_;
    for (const auto& [text, function] : {std::pair{"-", "neg"}, {"+", "pos"}, {"~", "invert"}}) {
        if (accept(text)) {
            const Nested nested(*this);
            return make(Kind::Operator, first, nodes(unary()), function);
        }
    }
    const bool awaits = accept("await");
    Node base = awaits ? make(Kind::Opaque, first, nodes(postfix()), "`await`") : postfix();
    if (!accept("**"))
        return base;
    const Nested nested(*this);
    return make(Kind::Operator, first, nodes(std::move(base), unary()), "pow");
}

Node Parser::postfix() {
    const std::size_t first = next_;
    Node value = atom();
    while (true) {
        if (accept(".")) {
            std::string name = expectName();
            value = make(Kind::Attribute, first, nodes(std::move(value)), std::move(name));
        } else if (accept("[")) {
            Node index = commaSeparated(&Parser::subscriptItem);
            expect("]");
            value = make(Kind::Subscript, first, nodes(std::move(value), std::move(index)));
        } else if (accept("(")) {
            std::vector<Node> parts = nodes(std::move(value));
            while (!accept(")")) {
                parts.push_back(argument());
                checkArgumentOrder(parts);
                if (!accept(",") && !sees(")"))
                    fail("a comma or `)`");
            }
            value = make(Kind::Call, first, std::move(parts));
        } else {
            return value;
        }
    }
}

Node Parser::subscriptItem() {
    const std::size_t first = next_;
    const auto part = [&] { return seesExpression() ? starredExpression() : Node{}; };
    Node start = sees(":") ? Node{} : starredExpression();
    if (!accept(":"))
        return start;
    Node stop = part();
    Node step = accept(":") ? part() : Node{};
    return make(Kind::Slice, first, nodes(std::move(start), std::move(stop), std::move(step)));
}

Node Parser::argument() {
    const std::size_t first = next_;
    if (accept("**"))
        return make(Kind::DoubleStarred, first, nodes(expression()));
    if (sees("=", 1)) {
        std::string keyword = expectName();
        expect("=");
        return make(Kind::Keyword, first, nodes(expression()), std::move(keyword));
    }
    Node value = starredExpression();
    return seesFor() ? comprehension(first, std::move(value)) : std::move(value);
}

Node Parser::parameters(std::string_view closing) {
    const std::size_t first = next_;
    std::vector<Node> all;
    std::set<std::string> names;
    while (!accept(closing)) {
        const std::size_t start = next_;
        const Kind kind = accept("**") ? Kind::DoubleStarred : accept("*") ? Kind::Starred : Kind::Keyword;
        if (!accept("/")) {
            std::string name = kind == Kind::Starred && sees(",") ? "" : expectName();
            if (!names.insert(name).second)
                throw Halt(Problem::Cause::Syntax, tokens_[next_ - 1].span, "this parameter is there twice");
            if (closing != ":" && accept(":"))
                starredExpression();
            all.push_back(make(kind, start, nodes(accept("=") ? expression() : Node{}), std::move(name)));
        }
        if (!sees(closing))
            expect(",");
    }
    return make(Kind::List, first, std::move(all));
}

Node Parser::atom() {
    const std::size_t first = next_;
    if (peek().kind == Token::Kind::String)
        return strings();
    if (accept("("))
        return bracketed(Kind::Tuple, ")");
    if (accept("["))
        return bracketed(Kind::List, "]");
    if (accept("{"))
        return braced();
    if (!seesExpression() || (peek().kind == Token::Kind::Operator && !sees("...")))
        fail("a value");

    const Token& token = tokens_[next_++];
    Node node = make(Kind::Constant, first);
    if (token.kind == Token::Kind::Number) {
        const std::optional<Object> number = numberLiteral(token.text);
        if (!number)
            return make(Kind::Opaque, first, {}, "the number " + std::string(token.text));
        node.constant = *number;
    } else if (token.text == "True" || token.text == "False") {
        node.constant = token.text == "True";
    } else if (token.text == "...") {
        node.constant = Ellipsis{};
    } else if (token.text != "None") {
        return make(Kind::Name, first, {}, std::string(token.text));
    }
    return node;
}

Node Parser::strings() {
    const std::size_t first = next_;
    std::string text;
    bool isPlain = true;
    while (peek().kind == Token::Kind::String) {
        const std::optional<std::string> part = stringLiteral(tokens_[next_++].text);
        isPlain = isPlain && part;
        text += part.value_or("");
    }
    Node node = isPlain ? make(Kind::Constant, first) : make(Kind::Opaque, first, {}, "this kind of string");
    node.constant = std::move(text);
    return node;
}

Node Parser::bracketed(Kind kind, std::string_view closing) {
    const std::size_t first = next_ - 1;
    std::vector<Node> items;
    bool hasComma = false;
    while (!accept(closing)) {
        items.push_back(starredExpression());
        if (items.size() == 1 && seesFor()) {
            Node result = comprehension(first, std::move(items.front()));
            expect(closing);
            return make(Kind::Comprehension, first, std::move(result.children), closing == ")" ? result.name : "");
        }
        if (accept(","))
            hasComma = true;
        else if (!sees(closing))
            fail("a comma or `" + std::string(closing) + '`');
    }
    if (kind == Kind::Tuple && items.size() == 1 && !hasComma)
        return std::move(items.front());
    return make(kind, first, std::move(items));
}

Node Parser::braced() {
    const std::size_t first = next_ - 1;
    std::vector<Node> items;
    while (!accept("}")) {
        const std::size_t start = next_;
        Node item = accept("**") ? make(Kind::DoubleStarred, start, nodes(expression())) : starredExpression();
        if (accept(":"))
            item = make(Kind::Pair, start, nodes(std::move(item), expression()));
        items.push_back(seesFor() ? comprehension(first, std::move(item)) : std::move(item));
        if (!accept(",") && !sees("}"))
            fail("a comma or `}`");
    }
    if (items.size() == 1 && items.front().is(Kind::Comprehension) && items.front()[0].is(Kind::Pair))
        return make(Kind::Comprehension, first, std::move(items.front().children));
    const auto isEntry = [](const Node& item) { return item.is(Kind::Pair) || item.is(Kind::DoubleStarred); };
    if (std::ranges::all_of(items, isEntry))
        return make(Kind::Dict, first, std::move(items));
    return make(Kind::Opaque, first, std::move(items), "a set");
}

Node Parser::comprehension(std::size_t first, Node element) {
    const Nested nested(*this);
    std::vector<Node> parts = nodes(std::move(element));
    while (seesFor() || sees("if")) {
        const std::size_t start = next_;
        if (accept("if")) {
            parts.push_back(make(Kind::If, start, nodes(disjunction())));
            continue;
        }
        accept("async");
        expect("for");
        Node variables = targetList();
        expect("in");
        parts.push_back(make(Kind::For, start, nodes(std::move(variables), disjunction())));
    }
    return make(Kind::Comprehension, first, std::move(parts), "generator");
}

} // namespace rangelens
