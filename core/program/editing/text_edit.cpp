#include "core/program/editing/text_edit.h"

#include "core/ops/catalogue.h"
#include "core/program/syntax/halt.h"
#include "core/program/syntax/syntax.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isTransformCall(const Node& node) {
    if (!node.is(Node::Kind::Call))
        return false;
    const std::string& name = node[0].name;
    return findOperation("torchvision.transforms." + name) || findOperation("torchvision.transforms.v2." + name);
}

struct StepList {
    const Node* list = nullptr;
    /// The call of `Compose` that it is given to, if any.
    const Node* owner = nullptr;
};

void findStepLists(const Node& node, const Node* parent, std::vector<StepList>& lists) {
    const bool isComposed = parent != nullptr && parent->is(Node::Kind::Call) && (*parent)[0].name == "Compose";
    if ((node.is(Node::Kind::List) || node.is(Node::Kind::Tuple)) &&
        (isComposed || std::ranges::any_of(node.children, isTransformCall)))
        lists.push_back({&node, isComposed ? parent : nullptr});
    for (const Node& child : node.children)
        findStepLists(child, node.is(Node::Kind::Keyword) ? parent : &node, lists);
}

/// "transforms." of `transforms.Resize(256)`.
std::string prefixOf(const Node& call) {
    return std::string(call[0].text.substr(0, call[0].text.size() - call[0].name.size()));
}

std::string withPrefixOf(const Node* model, std::string_view step) {
    const bool hasPrefix = step.find('.') < step.find('(');
    return (model == nullptr || hasPrefix ? "" : prefixOf(*model)) + std::string(step);
}

TextEdit addToList(std::string_view code, const StepList& steps, std::string_view step, int cursor) {
    const std::vector<Node>& items = steps.list->children;
    const auto isModel = [](const Node& item) { return isTransformCall(item) && prefixOf(item) != "v2."; };
    const auto model = std::ranges::find_if(items, isModel);
    const std::string text = withPrefixOf(steps.owner != nullptr ? steps.owner
                                          : model != items.end() ? &*model
                                                                 : nullptr,
                                          step);
    if (items.empty() && steps.list->text.contains('#'))
        return {steps.list->span.begin + 1, steps.list->span.begin + 1, "\n    " + text + ','};
    if (items.empty())
        return {steps.list->span.begin + 1, steps.list->span.end - 1, "\n    " + text + ",\n"};

    const auto atCursor = std::ranges::find_if(
        items, [&](const Node& item) { return item.span.begin <= cursor && cursor <= item.span.end + 1; });
    const Node& before = atCursor == items.end() ? items.back() : *atCursor;
    const std::string lineStart =
        before.span.begin == steps.list->span.begin && items.size() > 1 && items[1].span.line == before.span.line
            ? ""
            : lineStartBefore(code, before.span.begin);
    const bool onOwnLine =
        !lineStart.empty() && (items.size() == 1 || items.front().span.line != items.back().span.line);
    // A comment after the comma stays with its step.
    const std::size_t lineEnd = std::min(code.find_first_of("\r\n", before.span.end), code.size());
    const std::string_view rest = code.substr(before.span.end, lineEnd - before.span.end);
    if (onOwnLine && rest.starts_with(',') && rest.find_first_not_of(", \t") == rest.find('#'))
        return {static_cast<int>(lineEnd), static_cast<int>(lineEnd), lineStart + text + ','};
    return {before.span.end, before.span.end, ',' + (onOwnLine ? lineStart : " ") + text};
}

/// For code that works statement by statement.
TextEdit addAfterStatement(std::string_view code, const Node& last, std::string_view step) {
    const Node& value = last.is(Node::Kind::Assign) || last.is(Node::Kind::Return) ? last.children.back() : last;
    if (isTransformCall(value))
        return {value.span.begin, value.span.end,
                prefixOf(value) + "Compose([" + std::string(value.text) + ", " + withPrefixOf(&value, step) + "])"};
    if ((last.is(Node::Kind::Assign) || last.is(Node::Kind::Augment)) && last[0].is(Node::Kind::Name)) {
        const std::string lineStart = lineStartBefore(code, last.span.begin);
        const auto lineEnd = static_cast<int>(std::min(code.find_first_of("\r\n", last.span.end), code.size()));
        return {lineEnd, lineEnd,
                (lineStart.empty() ? "\n" : lineStart) + last[0].name + " = " + std::string(step) + '(' + last[0].name +
                    ')'};
    }
    if (value.kind < Node::Kind::Function && !value.is(Node::Kind::Absent))
        return {value.span.begin, value.span.end, std::string(step) + '(' + std::string(value.text) + ')'};
    const auto end = static_cast<int>(code.size());
    return {end, end,
            (code.empty() || code.ends_with('\n') ? "" : "\n") + ("Compose([\n    " + std::string(step) + ",\n])\n")};
}

} // namespace

std::string lineStartBefore(std::string_view code, int at) {
    const std::size_t visible = at == 0 ? std::string_view::npos : code.find_last_not_of(" \t", at - 1);
    if (visible == std::string_view::npos)
        return '\n' + std::string(code.substr(0, at));
    if (code[visible] != '\n')
        return {};
    const std::size_t start = visible > 0 && code[visible - 1] == '\r' ? visible - 1 : visible;
    return std::string(code.substr(start, at - start));
}

bool hasStatement(std::string_view code) {
    constexpr std::string_view blank = " \t\r\n\f";
    std::size_t at = code.find_first_not_of(blank);
    while (at != std::string_view::npos && code[at] == '#')
        at = code.find_first_not_of(blank, code.find('\n', at));
    return at != std::string_view::npos;
}

std::string applied(std::string_view code, const TextEdit& edit) {
    return std::string(code).replace(edit.begin, edit.end - edit.begin, edit.text);
}

TextEdit addStep(std::string_view code, std::string_view step, int cursor) {
    SyntaxTree tree;
    try {
        tree = parse(code);
    } catch (const Halt&) {
        // Half-typed code has no structure to follow.
        const int at = cursor < 0 ? static_cast<int>(code.size()) : cursor;
        return {at, at, std::string(step) + ", "};
    }
    std::vector<StepList> lists;
    findStepLists(tree.root, nullptr, lists);
    if (lists.empty())
        return addAfterStatement(code, tree.root.children.empty() ? Node{} : tree.root.children.back(), step);
    const auto atCursor = std::find_if(lists.rbegin(), lists.rend(), [&](const StepList& steps) {
        return steps.list->span.begin <= cursor && cursor <= steps.list->span.end;
    });
    return addToList(code, atCursor == lists.rend() ? lists.back() : *atCursor, step, cursor);
}

} // namespace rangelens
