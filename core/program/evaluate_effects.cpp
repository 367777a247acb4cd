// What code that cannot be run may have changed, and so becomes unknown too.

#include "core/program/evaluator.h"
#include "core/program/wording.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Evaluating these has no effects.
bool isPlainReference(const Node& node) {
    return node.is(Node::Kind::Name) || node.is(Node::Kind::Constant) ||
           ((node.is(Node::Kind::Attribute) || node.is(Node::Kind::Subscript)) &&
            std::all_of(node.children.begin(), node.children.end(), isPlainReference));
}

/// Whether a function that is called for its effects alone may change the image that it is given.
bool mayChangeArguments(const Node& call) {
    const std::string_view callee = call[0].text;
    constexpr std::array libraries = {"np.", "numpy.", "cv2.", "torch.", "random.", "ImageDraw."};
    return callee.ends_with('_') || mentions(call.text, "inplace") || mentions(call.text, "out") ||
           std::any_of(libraries.begin(), libraries.end(),
                       [&](const char* library) { return callee.starts_with(library); });
}

bool changesItsObject(std::string_view method) {
    return method.ends_with('_') || mentions("clear fill paste pop popitem put putalpha putdata putpalette putpixel "
                                             "remove reverse setdefault sort thumbnail",
                                             method);
}

/// By its full name.
bool changesFirstArgument(std::string_view function) {
    const std::string_view name = function.substr(function.rfind('.') + 1);
    if (function.starts_with("cv2."))
        return mentions("arrowedLine circle drawContours ellipse fillConvexPoly fillPoly floodFill line polylines "
                        "putText rectangle",
                        name);
    if (function.starts_with("numpy.") || function.starts_with("random."))
        return mentions("copyto place put putmask shuffle", name);
    return function.starts_with("torch.") && name.ends_with('_');
}

} // namespace

void Evaluator::spoilObject(const Node& holder, const Object& object, const Unknown& cause) {
    if (object.is<SequenceRef>() || object.is<DictRef>() || object.is<TransformRef>())
        spoilTarget(holder, cause);
    recorder_.spoil(object, cause);
}

void Evaluator::spoilTarget(const Node& target, const Unknown& cause) {
    if (target.isTargetList() || target.is(Kind::Starred)) {
        for (const Node& item : target.children)
            spoilTarget(item, cause);
        return;
    }
    if (target.is(Kind::Subscript)) {
        // Of a dict, only the one entry is in doubt.
        const Object container = isPlainReference(target[0]) ? evaluate(target[0]) : Object();
        if (!container.is<DictRef>() || !target[1].is(Kind::Constant))
            return spoilObject(target[0], container, cause);
    }
    if (!isPlainReference(target) || target.is(Kind::Constant))
        return;
    const Object old = evaluate(target);
    const bool hadValue = asUnknown(old) == nullptr || asUnknown(old)->matters;
    Unknown spoilt = hadValue ? blame({old}, cause).value() : cause;
    spoilt.matters = spoilt.matters || namesPicture(target.text);
    noteOutcome(assign(target, wrap(spoilt), target));
}

void Evaluator::spoilEffects(const Node& node, const Unknown& cause) {
    const auto spoilReference = [&](const Node& reference) {
        const Node* base = &reference;
        while (!isPlainReference(*base) && !base->children.empty())
            base = base->children.data();
        if (isPlainReference(*base))
            spoilObject(*base, evaluate(*base), cause);
    };
    switch (node.kind) {
    case Kind::Assign:
        for (std::size_t i = 0; i + 1 < node.children.size(); ++i)
            spoilTarget(node[i], cause);
        return;
    case Kind::Augment: spoilReference(node[0]); return spoilTarget(node[0], cause);
    case Kind::Delete: return spoilReference(node[0][0]);
    case Kind::Function:
    case Kind::Class: return frame_->scope->set(node.name, wrap(cause));
    case Kind::Call:
        if (suggestsConsumer(node[0].text) || node[0].name == "close" || node[0].name == "load" ||
            node[0].name == "verify")
            return;
        if (node[0].is(Kind::Attribute))
            spoilReference(node[0][0]);
        if (mayChangeArguments(node))
            std::for_each(node.children.begin() + 1, node.children.end(), spoilReference);
        return;
    case Kind::For: spoilTarget(node[0], cause); [[fallthrough]];
    case Kind::If:
    case Kind::While:
    case Kind::Try:
    case Kind::List:
    case Kind::Pair:
    case Kind::Block:
        for (const Node& child : node.children)
            if (node.is(Kind::Block) || !child.is(Kind::Call))
                spoilEffects(child, cause);
        return;
    default: return;
    }
}

/// Whether or not its result is used.
void Evaluator::spoilWhatCallChanges(const Node& call, const Object& callee, const Arguments& arguments,
                                     const Unknown& cause) {
    const auto* method = foreignAs<BoundMethod>(callee);
    const Unknown* unknown = asUnknown(callee);
    if (call[0].is(Kind::Attribute) && (method != nullptr || unknown != nullptr) && changesItsObject(call[0].name))
        recorder_.spoil(method != nullptr ? method->self : unknown->owner, cause);
    bool changesFirst = unknown != nullptr && changesFirstArgument(unknown->libraryName);
    for (const Argument& argument : arguments) {
        if (argument.keyword == "out" || argument.keyword == "dst")
            recorder_.spoil(argument.value, cause);
        changesFirst = changesFirst || (argument.keyword == "inplace" && argument.value.equals(true));
    }
    if (changesFirst && !arguments.empty())
        recorder_.spoil(arguments.front().value, cause);
}

} // namespace rangelens
