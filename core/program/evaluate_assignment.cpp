#include "core/program/evaluator.h"
#include "core/program/wording.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isTargetList(const Node& node) {
    return node.is(Node::Kind::Tuple) || node.is(Node::Kind::List);
}

bool isStarred(const Node& node) {
    return node.is(Node::Kind::Starred);
}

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

} // namespace

Object Evaluator::executeAssignment(const Node& node) {
    const Node& source = node.children.back();
    const Node& first = node[0];
    Object value;
    if (isTargetList(first) && source.is(Kind::Tuple) && first.children.size() == source.children.size() &&
        std::none_of(source.children.begin(), source.children.end(), isStarred)) {
        std::vector<Object> items(source.children.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            items[i] = evaluateInto(first[i].text, source[i]);
        value = keep(Object::tuple(std::move(items)));
    } else {
        value = evaluateInto(isTargetList(first) ? "" : first.text, source);
    }
    if (first.is(Kind::Name))
        loaderBinding_.noteAssignment(first.name, value.value() == nullptr ? source.text : "");
    if (const Unknown* unknown = asUnknown(value);
        unknown != nullptr && source.is(Kind::Call) && mentions(source[0].text, "Draw"))
        spoilEffects(source, *unknown);

    Object changed;
    for (std::size_t i = 0; i + 1 < node.children.size(); ++i)
        changed = assign(node[i], value, node);
    return changed;
}

Object Evaluator::executeAugment(const Node& node) {
    const Node& target = node[0];
    if (!target.is(Kind::Subscript)) {
        const Object old = evaluate(target);
        const Object value = operate(node.name, {old, evaluate(node[1])}, node);
        if (const Unknown* unknown = asUnknown(value); unknown != nullptr && old.value() != nullptr)
            recorder_.spoil(old, *unknown);
        return assign(target, value, node);
    }
    const Object container = evaluate(target[0]);
    const Object index = evaluate(target[1]);
    Object old = operate("getitem", {container, index}, target);
    // The assignment below writes the change back, so writing through the view as well would only add a stage.
    if (container.value() != nullptr && old.value() != nullptr)
        old = std::make_shared<ArrayObject>(ArrayObject{old.value()->copied(), (*old.get<ArrayRef>())->stage});
    return assignItem(target, container, index, operate(node.name, {old, evaluate(node[1])}, node), node);
}

void Evaluator::executeDelete(const Node& node) {
    const Node& target = node[0];
    const Object container = evaluate(target[0]);
    const Object outcome = operate("delitem", {container, evaluate(target[1])}, target);
    if (const Unknown* unknown = asUnknown(outcome))
        spoilObject(target[0], container, *unknown);
}

Object Evaluator::assignItem(const Node& target, const Object& container, const Object& index, const Object& value,
                             const Node& statement) {
    if (const Unknown* member = asUnknown(container)) {
        const Unknown cause = blame({container, index, value}).value();
        recorder_.spoil(member->owner, cause);
        return wrap(cause);
    }
    const bool isArray = container.value() != nullptr;
    Object outcome = index;
    if (isArray) {
        Node whole = {.kind = Kind::Operator, .span = statement.span, .text = statement.text};
        whole.children = {Node{.span = target[0].span}, Node{.span = target[1].span},
                          Node{.span = statement.children.back().span}};
        outcome = operate("setitem", {container, index, value}, whole);
    } else if (asUnknown(index) == nullptr) {
        outcome = operate("store", {container, index, value}, target);
    }
    const Unknown* unknown = asUnknown(outcome);
    if (unknown == nullptr)
        return container;
    const Unknown cause = blame({container, value}, *unknown).value();
    spoilObject(target[0], container, cause);
    return wrap(cause);
}

void Evaluator::unpack(const Node& target, const Object& value, const Node& statement) {
    const auto& targets = target.children;
    const auto star =
        static_cast<std::size_t>(std::find_if(targets.begin(), targets.end(), isStarred) - targets.begin());
    const Object items = attempt(statement.span, {value}, [&] {
        Object all = itemsOf(value, statement);
        const std::size_t count = all.items() != nullptr ? all.items()->size() : targets.size();
        spend(static_cast<Index>(count));
        if (star == targets.size() ? count != targets.size() : count + 1 < targets.size())
            throw PythonError("ValueError", "{} values cannot be unpacked into {} names", count, targets.size());
        return all;
    });
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const Node& name = i == star ? targets[i][0] : targets[i];
        if (items.items() == nullptr) {
            assign(name, items, statement);
            continue;
        }
        const auto first = items.items()->begin() + static_cast<Index>(i);
        const auto fromEnd = items.items()->end() - static_cast<Index>(targets.size() - i);
        assign(name, i == star ? keep(Object::list({first, fromEnd + 1})) : *(i < star ? first : fromEnd), statement);
    }
}

Object Evaluator::assign(const Node& target, const Object& value, const Node& statement) {
    if (target.is(Kind::Name)) {
        Object held = namesPicture(target.name) ? mattering(value) : value;
        frame_->scope->set(target.name, held);
        return held;
    }
    if (isTargetList(target)) {
        unpack(target, value, statement);
    } else if (target.is(Kind::Subscript)) {
        const Object container = evaluate(target[0]);
        return assignItem(target, container, evaluate(target[1]), value, statement);
    } else if (target.is(Kind::Attribute)) {
        const Object owner = evaluate(target[0]);
        const auto* instance = foreignAs<Instance>(owner);
        if (const Object* setter = instance != nullptr ? instance->type->members->find(setterOf(target.name)) : nullptr)
            invoke(*setter, {owner, value});
        else if (instance != nullptr)
            instance->attributes->set(target.name, value);
        else if (const auto* type = foreignAs<UserClass>(owner))
            type->members->set(target.name, value);
        else if ((owner.value() != nullptr && target.name != "requires_grad") || owner.is<TransformRef>())
            spoilObject(target[0], owner,
                        unsupportedAt(target.span, fmt::format("setting `{}` is not supported", target.text)));
    }
    return value;
}

void Evaluator::spoilObject(const Node& holder, const Object& object, const Unknown& cause) {
    if (object.is<SequenceRef>() || object.is<DictRef>() || object.is<TransformRef>())
        spoilTarget(holder, cause);
    recorder_.spoil(object, cause);
}

void Evaluator::spoilTarget(const Node& target, const Unknown& cause) {
    if (isTargetList(target) || isStarred(target)) {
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

} // namespace rangelens
