// What code that cannot be run may have changed, and so becomes unknown too.

#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <ranges>

namespace rangelens {
namespace {

/// Evaluating these has no effects.
bool isPlainReference(const Node& node) {
    return node.is(Node::Kind::Name) || node.is(Node::Kind::Constant) ||
           ((node.is(Node::Kind::Attribute) || node.is(Node::Kind::Subscript)) &&
            std::ranges::all_of(node.children, isPlainReference));
}

const Node& baseReferenceOf(const Node& node) {
    const Node* base = &node;
    while (!isPlainReference(*base) && !base->children.empty())
        base = base->is(Node::Kind::Call) && (*base)[0].is(Node::Kind::Attribute) ? &(*base)[0][0] : &(*base)[0];
    return *base;
}

bool changesItsObject(std::string_view method) {
    return method.ends_with('_') || mentions("clear fill paste pop popitem put putalpha putdata putpalette putpixel "
                                             "remove reverse setdefault sort thumbnail",
                                             method);
}

/// By its full name. The array libraries' functions are called as statements only to change something.
bool changesFirstArgument(std::string_view function, bool isStatement) {
    const std::string_view name = function.substr(function.rfind('.') + 1);
    if (function.starts_with("cv2."))
        return isStatement || mentions("arrowedLine circle drawContours ellipse fillConvexPoly fillPoly floodFill line "
                                       "polylines putText rectangle",
                                       name);
    if (function.starts_with("numpy.") || function.starts_with("random."))
        return isStatement || mentions("copyto place put putmask shuffle", name);
    return (function.starts_with("torch.") && (isStatement || name.ends_with('_'))) ||
           (isStatement && function.starts_with("PIL.ImageDraw."));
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

Object Evaluator::baseOf(const Node& reference) {
    const Node& base = baseReferenceOf(reference);
    return isPlainReference(base) ? evaluate(base) : Object();
}

void Evaluator::spoilEffects(const Node& node, const Unknown& cause) {
    const auto spoilReference = [&](const Node& reference) {
        spoilObject(baseReferenceOf(reference), baseOf(reference), cause);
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
    case Kind::Call: {
        Arguments arguments;
        for (const Node& argument : node.children | std::views::drop(1))
            arguments.push_back({baseOf(argument), argument.is(Kind::Keyword) ? argument.name : ""});
        return spoilWhatCallChanges(node, isPlainReference(node[0]) ? evaluate(node[0]) : Object(), arguments, cause,
                                    true);
    }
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

void Evaluator::spoilWhatCallChanges(const Node& call, const Object& callee, const Arguments& arguments,
                                     const Unknown& cause, bool isStatement) {
    const Node& function = call[0];
    if (isStatement && (suggestsConsumer(function.text) || function.name == "verify"))
        return;
    const auto* method = foreignAs<BoundMethod>(callee);
    const Unknown* unknown = asUnknown(callee);
    const Object owner = method != nullptr ? method->self : unknown != nullptr ? unknown->owner : Object();
    if (function.is(Kind::Attribute) && changesItsObject(function.name))
        recorder_.spoil(owner, cause);
    // The known methods of an image that change it are among those.
    if (function.is(Kind::Attribute) && isStatement && (method == nullptr || owner.value() == nullptr))
        spoilObject(baseReferenceOf(function[0]), baseOf(function[0]), cause);
    const std::string library = unknown != nullptr    ? unknown->libraryName
                                : callee.is<Symbol>() ? callee.get<Symbol>()->name
                                                      : "";
    bool changesFirst = changesFirstArgument(library, isStatement) || (isStatement && function.name.ends_with('_'));
    for (const Argument& argument : arguments) {
        if (argument.keyword == "out" || argument.keyword == "dst")
            recorder_.spoil(argument.value, cause);
        changesFirst = changesFirst || (argument.keyword == "inplace" && !argument.value.equals(false));
    }
    if (changesFirst)
        for (const Argument& argument : arguments | std::views::take(isStatement ? arguments.size() : 1))
            recorder_.spoil(argument.value, cause);
}

} // namespace rangelens
