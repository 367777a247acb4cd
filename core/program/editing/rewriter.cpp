#include "core/program/editing/rewriter.h"
#include "core/ops/catalogue.h"
#include "core/program/syntax/partial_parse.h"

#include <algorithm>
#include <ranges>

namespace rangelens {
namespace {

using NodeKind = Node::Kind;

bool findPath(const Node& node, Span span, std::vector<const Node*>& path) {
    path.push_back(&node);
    for (const Node& child : node.children)
        if (child.span.begin <= span.begin && span.end <= child.span.end && findPath(child, span, path))
            return true;
    if (node.span.begin == span.begin && node.span.end == span.end && !node.is(NodeKind::Block))
        return true;
    path.pop_back();
    return false;
}

/// Whether it needs brackets to have `.method()` or an operator applied to it.
bool isLoose(const Node& node) {
    return (node.kind >= NodeKind::Operator && node.kind <= NodeKind::Conditional) || node.is(NodeKind::Function);
}

bool isLoosePattern(std::string_view pattern) {
    int depth = 0;
    return std::ranges::any_of(pattern, [&](char letter) {
        depth += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
        return depth == 0 && letter == ' ';
    });
}

std::string filledIn(std::string_view pattern, std::string_view operand, bool operandIsLoose) {
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool standsAlone = at + 1 == pattern.size() ? at == 0 : pattern[at + 1] == ',' || pattern[at + 1] == ')';
        if (pattern[at] != '$')
            text += pattern[at];
        else
            text += operandIsLoose && !standsAlone ? '(' + std::string(operand) + ')' : std::string(operand);
    }
    return text;
}

bool isStepList(const Node& node) {
    return node.is(NodeKind::List) || node.is(NodeKind::Tuple) ||
           (node.is(NodeKind::Call) && node[0].name == "Sequential");
}

const ArgumentSite* argumentSite(const Step& step, std::string_view parameter) {
    const auto& sites = step.site.arguments;
    const auto found = std::ranges::find_if(sites, [&](auto& site) { return site.parameter == parameter; });
    return found == sites.end() ? nullptr : &*found;
}

std::string asLambda(std::string_view pattern) {
    return "Lambda(lambda x: " + filledIn(pattern, "x", false) + ')';
}

} // namespace

bool isAppliedAtOnce(const Step& step) {
    return step.application.isWritten() && step.application.begin == step.site.whole.begin;
}

Edits operator+(Edits left, const Edits& right) {
    if (left.empty() || right.empty())
        return {};
    left.append_range(right);
    return left;
}

bool Rewriter::calls(const Step& step, std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(names, [&](std::string_view name) {
        const std::string full = (name.contains('.') ? "" : "torchvision.transforms.v2.") + std::string(name);
        return findOperation(full).operation == step.operation;
    });
}

std::string_view Rewriter::textAt(Span span) const {
    return span.begin == span.end ? "" : std::string_view(fileOf(span)).substr(span.begin, span.end - span.begin);
}

const Node& Rewriter::rootOf(std::string_view file) const {
    const auto [tree, isNew] = trees_.try_emplace(file);
    if (isNew)
        tree->second = parsedOrEmpty(fileOf({.file = file}), file);
    return tree->second.root;
}

Rewriter::Path Rewriter::pathTo(Span span) const {
    Path path;
    if (span.isWritten())
        findPath(rootOf(span.file), span, path);
    return path;
}

Edits Rewriter::substitute(Span target, Span operand, std::string_view pattern) const {
    const Path targetPath = pathTo(target);
    const Path operandPath = pathTo(operand);
    if (targetPath.empty() || operandPath.empty() || targetPath.back()->kind >= NodeKind::Block)
        return {};
    std::string text = filledIn(pattern, textAt(operand), isLoose(*operandPath.back()));
    const Node& parent = *targetPath[targetPath.size() - 2];
    const bool isOperand = isLoose(parent) ? !parent.is(NodeKind::Function)
                                           : (parent.is(NodeKind::Attribute) || parent.is(NodeKind::Subscript)) &&
                                                 &parent[0] == targetPath.back();
    const bool isBracketed =
        target.begin > 0 && fileOf(target)[target.begin - 1] == '(' && fileOf(target)[target.end] == ')';
    if (isOperand && !isBracketed && (pattern == "$" ? isLoose(*operandPath.back()) : isLoosePattern(pattern)))
        text = '(' + text + ')';
    return {replacing(target, std::move(text))};
}

Span Rewriter::inputOf(const Step& step) const {
    if (step.form == Form::Transform) {
        const Path path = isAppliedAtOnce(step) ? pathTo(step.application) : Path{};
        return path.empty() || path.back()->children.size() != 2 ? Span{} : (*path.back())[1].span;
    }
    if (step.form != Form::Function || step.site.arguments.empty())
        return step.site.callee;
    // An operator's image may be on the right.
    const std::string& first = step.operation->parameters.front().name;
    const bool firstIsImage = step.argument(first) == nullptr || step.site.arguments.size() < 2;
    return step.site.arguments[firstIsImage ? 0 : 1].value;
}

Edits Rewriter::wrapResult(const Step& step, std::string_view pattern) const {
    if (step.form != Form::Transform)
        return substitute(step.site.whole, step.site.whole, pattern);
    return isAppliedAtOnce(step) ? wrapApplication(step, pattern) : insertAfter(step, asLambda(pattern));
}

Edits Rewriter::wrapInput(const Step& step, std::string_view pattern) const {
    if (step.form == Form::Transform && !isAppliedAtOnce(step))
        return insertBefore(step, asLambda(pattern));
    const Path path = pathTo(step.site.whole);
    if (path.empty() || path.back()->kind >= NodeKind::Block)
        return {};
    return substitute(inputOf(step), inputOf(step), pattern);
}

std::string Rewriter::moduleOf(const Step& step) const {
    const Path path = pathTo(step.site.whole);
    if (path.empty() || !path.back()->is(NodeKind::Call) || step.form == Form::Method)
        return {};
    const Node& callee = (*path.back())[0];
    return std::string(callee.text.substr(0, callee.text.size() - callee.name.size()));
}

Edits Rewriter::insertBeside(const Step& step, std::string_view transform, bool before) const {
    const Path path = pathTo(step.site.whole);
    if (path.empty() || step.form != Form::Transform)
        return {};
    const Span span = step.site.whole;
    const bool needsV2 = transform.starts_with("v2.") && step.api != Api::V2;
    const std::string text = needsV2
                                 ? std::string(transform)
                                 : moduleOf(step) + std::string(transform.substr(transform.starts_with("v2.") ? 3 : 0));
    const std::string own(textAt(span));
    if (!isStepList(*path[path.size() - 2]))
        return {
            replacing(span, moduleOf(step) + "Compose([" + (before ? text + ", " + own : own + ", " + text) + "])")};
    const std::string lineStart = span.begin == 0 ? "" : lineStartBefore(fileOf(span), span.begin);
    const std::string separator = ',' + (lineStart.empty() ? " " : lineStart);
    const int at = before ? span.begin : span.end;
    return {replacing(span.between(at, at), before ? text + separator : separator + text)};
}

Edits Rewriter::insertAfter(const Step& step, std::string_view transform) const {
    return insertBeside(step, transform, false);
}

Edits Rewriter::insertBefore(const Step& step, std::string_view transform) const {
    return insertBeside(step, transform, true);
}

Edits Rewriter::replace(const Step& step, std::string_view text) const {
    if (step.form != Form::Transform)
        return substitute(step.site.whole, inputOf(step), text);
    if (!step.site.whole.isWritten())
        return {};
    return {replacing(step.site.whole, (text.starts_with("v2.") ? "" : moduleOf(step)) + std::string(text))};
}

Edits Rewriter::rename(const Step& step, std::string_view name) const {
    const Path path = pathTo(step.site.whole);
    if (path.empty() || !path.back()->is(NodeKind::Call) || (*path.back())[0].name.empty())
        return {};
    const Node& callee = (*path.back())[0];
    return {
        {callee.span.end - static_cast<int>(callee.name.size()), callee.span.end, std::string(name), callee.span.file}};
}

Edits Rewriter::removeItem(const Node& parent, const Node& item, std::size_t firstItem) const {
    const auto position = static_cast<std::size_t>(&item - parent.children.data());
    const auto erasing = [&](int begin, int end) { return Edits{replacing(item.span.between(begin, end), "")}; };
    if (position + 1 < parent.children.size())
        return erasing(item.span.begin, parent[position + 1].span.begin);
    if (position == firstItem)
        return parent.is(NodeKind::Call) ? erasing(item.span.begin, parent.span.end - 1) : Edits{};
    // The item before may be in brackets, which its span leaves out.
    return erasing(static_cast<int>(fileOf(item.span).find(',', parent[position - 1].span.end)), item.span.end);
}

Edits Rewriter::removeStatement(const Node& statement) const {
    const Span span = statement.span;
    const std::string& code = fileOf(span);
    const std::string lineStart = lineStartBefore(code, span.begin);
    const bool endsLine = span.end == std::ssize(code) || code[span.end] == '\n' || code[span.end] == '\r';
    if (lineStart.empty() || !endsLine || span.line == 1)
        return {replacing(span, "pass")};
    return {replacing(span.between(span.begin - static_cast<int>(lineStart.size()), span.end), "")};
}

Edits Rewriter::remove(const Step& step) const {
    const Path path = pathTo(isAppliedAtOnce(step) ? step.application : step.site.whole);
    if (path.empty())
        return {};
    const Node& node = *path.back();
    const Node& parent = *path[path.size() - 2];
    if (step.form == Form::Transform && !isAppliedAtOnce(step))
        return isStepList(parent) ? removeItem(parent, node, parent.is(NodeKind::Call) ? 1 : 0) : Edits{};
    // A lambda that did nothing else goes too.
    const std::string_view input = textAt(inputOf(step));
    if (parent.is(NodeKind::Function) && parent[0].children.size() == 1 && parent[0][0].name == input) {
        const std::size_t item = path.size() - (path[path.size() - 3]->is(NodeKind::Call) ? 3 : 2);
        if (isStepList(*path[item - 1]))
            if (Edits edits = removeItem(*path[item - 1], *path[item], 0); !edits.empty())
                return edits;
    }
    const bool isWholeStatement =
        node.kind >= NodeKind::Block ||
        (parent.is(NodeKind::Block) && node.is(NodeKind::Call) && node[0].name.ends_with('_'));
    if (isWholeStatement || (parent.is(NodeKind::Assign) && parent[0].text == input))
        return removeStatement(isWholeStatement ? node : parent);
    return substitute(node.span, inputOf(step), "$");
}

std::string Rewriter::argumentText(const Step& step, std::string_view parameter) const {
    const ArgumentSite* site = argumentSite(step, parameter);
    return site == nullptr ? "" : std::string(textAt(site->value));
}

Edits Rewriter::appendArgument(const Step& step, std::string_view value) const {
    const Path path = pathTo(step.site.whole);
    if (path.empty() || !path.back()->is(NodeKind::Call))
        return {};
    const int closing = step.site.whole.end - 1;
    if (path.back()->children.size() == 1)
        return {replacing(step.site.whole.between(closing, closing), std::string(value))};
    // After the last argument's own brackets, and before a trailing comma or comment.
    int end = path.back()->children.back().span.end;
    while (end < closing && fileOf(step.site.whole)[end] == ')')
        ++end;
    return {replacing(step.site.whole.between(end, end), ", " + std::string(value))};
}

Edits Rewriter::setArgument(const Step& step, std::string_view parameter, std::string_view value) const {
    if (const ArgumentSite* site = argumentSite(step, parameter))
        return {replacing(site->value, std::string(value))};
    return appendArgument(step, std::string(parameter) + '=' + std::string(value));
}

Edits Rewriter::reverseArgument(const Step& step, std::string_view parameter) const {
    const ArgumentSite* site = argumentSite(step, parameter);
    const Path path = site == nullptr ? Path{} : pathTo(site->value);
    if (path.empty())
        return {};
    const Node& pair = *path.back();
    if (!isStepList(pair) || pair.children.size() != 2)
        return substitute(pair.span, pair.span, "$[::-1]");
    return {replacing(pair[0].span, std::string(pair[1].text)), replacing(pair[1].span, std::string(pair[0].text))};
}

Edits Rewriter::removeArgument(const Step& step, std::string_view parameter) const {
    const ArgumentSite* site = argumentSite(step, parameter);
    const Path path = site == nullptr ? Path{} : pathTo(site->whole);
    return path.empty() ? Edits{} : removeItem(*path[path.size() - 2], *path.back(), 1);
}

std::vector<std::string> Rewriter::applicationInputs(const Step& step) const {
    std::vector<std::string> inputs;
    const Path path = pathTo(step.application);
    for (std::size_t i = 1; !path.empty() && i < path.back()->children.size(); ++i)
        inputs.emplace_back((*path.back())[i].text);
    return inputs;
}

Edits Rewriter::replaceApplication(const Step& step, std::string_view pattern) const {
    if (applicationInputs(step).size() != 1)
        return {};
    return substitute(step.application, (*pathTo(step.application).back())[1].span, pattern);
}

Edits Rewriter::wrapApplication(const Step& step, std::string_view pattern) const {
    return substitute(step.application, step.application, pattern);
}

Edits Rewriter::wrapApplicationInput(const Step& step, std::size_t position, std::string_view pattern) const {
    if (position >= applicationInputs(step).size())
        return {};
    const Span input = (*pathTo(step.application).back())[position + 1].span;
    return substitute(input, input, pattern);
}

Sources Rewriter::apply(Edits edits) const {
    // Insertions at one place keep their order.
    std::ranges::stable_sort(edits, {},
                             [](const TextEdit& edit) { return std::tuple(edit.file, edit.begin, edit.end); });
    Sources changed;
    for (const auto group : edits | std::views::chunk_by([](auto& one, auto& next) { return one.file == next.file; })) {
        std::string code = fileOf({.file = group.front().file});
        int untouchedUpTo = static_cast<int>(code.size());
        // Back to front, so that the places stay valid.
        for (const TextEdit& edit : group | std::views::reverse) {
            if (edit.end > std::exchange(untouchedUpTo, edit.begin))
                return {};
            code = applied(code, edit);
        }
        changed.emplace(group.front().file, withImports(std::move(code), group.front()));
    }
    return changed;
}

} // namespace rangelens
