#include "core/program/editing/step_order.h"

#include "core/program/syntax/partial_parse.h"

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::string_view offMark = "# off: ";
constexpr std::string_view offContinuation = "#    : ";

struct StepPlace {
    const Node* parent = nullptr;
    std::ptrdiff_t index = 0;

    const Node& node() const { return (*parent)[index]; }
    bool isStatement() const { return parent->is(Node::Kind::Block); }
};

bool readsName(const Node& node, const std::string& name) {
    return (node.is(Node::Kind::Name) && node.name == name) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return readsName(child, name); });
}

/// `x` of `x = f(x)` or `x /= 2`. Empty for any other statement.
std::string updatedName(const Node& node) {
    const bool isUpdate = node.is(Node::Kind::Augment) || (node.is(Node::Kind::Assign) && node.children.size() == 2 &&
                                                           readsName(node[1], node[0].name));
    return isUpdate && node[0].is(Node::Kind::Name) ? node[0].name : "";
}

bool holdsSteps(const Node& node) {
    return node.is(Node::Kind::List) || node.is(Node::Kind::Tuple) ||
           (node.is(Node::Kind::Call) && node[0].name == "Sequential");
}

/// The innermost one.
StepPlace placeOfStep(const Node& root, const Step& step) {
    const Span span = step.site.whole;
    const auto encloses = [&](const Node& node) { return node.span.begin <= span.begin && span.end <= node.span.end; };
    StepPlace found;
    StepPlace item;
    for (const Node* parent = &root; span.isWritten();) {
        const auto child = std::ranges::find_if(parent->children, encloses);
        if (child == parent->children.end())
            break;
        const StepPlace here{parent, child - parent->children.begin()};
        item = holdsSteps(*parent) ? here : item;
        const bool isTransform = holdsSteps(*parent) && step.form == Form::Transform && child->span == span;
        if (isTransform || !updatedName(*child).empty())
            found = here;
        else if (child->is(Node::Kind::Function) && item.parent != nullptr)
            found = item;
        parent = &*child;
    }
    return found;
}

int endOfLineAt(std::string_view code, int at) {
    return static_cast<int>(std::min(code.find_first_of("\r\n", at), code.size()));
}

int afterComma(std::string_view code, int at) {
    const std::size_t next = code.find_first_not_of(" \t\r\n", at);
    return next < code.size() && code[next] == ',' ? static_cast<int>(next) + 1 : at;
}

/// What follows a step on its line, if that is no more than a comment.
std::optional<TextEdit> remarkAfter(std::string_view code, const Node& node) {
    const int begin = afterComma(code, node.span.end);
    const int end = endOfLineAt(code, begin);
    const std::string_view rest = code.substr(begin, end - begin);
    if (rest.find_first_not_of(" \t") != rest.find('#'))
        return {};
    return TextEdit{begin, end, std::string(rest)};
}

std::string commentedOut(std::string text, const std::string& indentation) {
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
        const bool isIndented = text.compare(at + 1, indentation.size(), indentation) == 0;
        text.insert(at + 1 + (isIndented ? indentation.size() : 0), offContinuation);
    }
    return std::string(offMark) + text;
}

MovedStep swappedSteps(std::string_view code, const Node& first, const Node& second, int offset) {
    const std::optional<TextEdit> firstRemark = remarkAfter(code, first);
    const std::optional<TextEdit> secondRemark = remarkAfter(code, second);
    const bool swapsRemarks = firstRemark && secondRemark;
    std::string result(code);
    if (swapsRemarks)
        result = applied(result, {secondRemark->begin, secondRemark->end, firstRemark->text});
    result = applied(result, {second.span.begin, second.span.end, std::string(first.text)});
    const auto fromEnd = std::ssize(result) - second.span.begin;
    if (swapsRemarks)
        result = applied(result, {firstRemark->begin, firstRemark->end, secondRemark->text});
    result = applied(result, {first.span.begin, first.span.end, std::string(second.text)});
    const bool isFirst = offset < second.span.begin;
    const auto byte = isFirst ? std::ssize(result) - fromEnd + offset - first.span.begin
                              : first.span.begin + offset - second.span.begin;
    return {result, static_cast<int>(byte)};
}

} // namespace

std::optional<MovedStep> moveStep(std::string_view code, const Step& step, int direction) {
    const SyntaxTree tree = parsedOrEmpty(code);
    const StepPlace place = placeOfStep(tree.root, step);
    if (place.parent == nullptr)
        return {};
    const std::ptrdiff_t other = place.index + direction;
    if (other < (place.parent->is(Node::Kind::Call) ? 1 : 0) || other >= std::ssize(place.parent->children) ||
        updatedName(place.node()) != updatedName((*place.parent)[other]))
        return {};
    const Span span = step.site.whole;
    const MovedStep moved = swappedSteps(code, (*place.parent)[std::min(place.index, other)],
                                         (*place.parent)[std::max(place.index, other)], span.end - 1);
    return parsedOrEmpty(moved.code).code ? std::optional(moved) : std::nullopt;
}

std::optional<std::string> switchOff(std::string_view code, const Step& step) {
    const SyntaxTree tree = parsedOrEmpty(code);
    const StepPlace place = placeOfStep(tree.root, step);
    if (place.parent == nullptr)
        return {};
    const Node& node = place.node();
    const std::string lineStart = lineStartBefore(code, node.span.begin);
    const bool endsLine = remarkAfter(code, node).has_value();
    if (place.isStatement() && (lineStart.empty() || !endsLine || place.parent->children.size() == 1))
        return {};
    const std::string lineBreak = lineStart.empty() ? "\n    " : lineStart;
    const std::string text = commentedOut(std::string(node.text) + (place.isStatement() ? "" : ","),
                                          lineBreak.substr(lineBreak.find('\n') + 1));
    const std::string result =
        applied(code, {node.span.begin, afterComma(code, node.span.end),
                       (lineStart.empty() ? lineBreak : "") + text + (endsLine ? "" : lineBreak)});
    return parsedOrEmpty(result).code ? std::optional(result) : std::nullopt;
}

std::vector<OffStep> switchedOffSteps(std::string_view code) {
    std::vector<OffStep> steps;
    for (std::size_t at = code.find(offMark); at != std::string_view::npos; at = code.find(offMark, at + 1)) {
        if (lineStartBefore(code, static_cast<int>(at)).empty())
            continue;
        TextEdit edit{static_cast<int>(at), static_cast<int>(at), {}};
        for (std::size_t mark = at;
             mark < code.size() && (mark == at || code.substr(mark).starts_with(offContinuation));
             mark = code.find_first_not_of(" \t\r\n", edit.end)) {
            edit.text += code.substr(edit.end, mark - edit.end);
            edit.end = endOfLineAt(code, static_cast<int>(mark));
            edit.text += code.substr(mark, edit.end - mark).substr(offMark.size());
        }
        std::string text = edit.text.substr(0, edit.text.find_first_of("\r\n#"));
        text.erase(text.find_last_not_of(" ,(") + 1);
        steps.push_back({text, edit});
    }
    return steps;
}

} // namespace rangelens
