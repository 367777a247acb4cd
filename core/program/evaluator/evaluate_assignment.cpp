#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isStarred(const Node& node) {
    return node.is(Node::Kind::Starred);
}

} // namespace

Object Evaluator::executeAssignment(const Node& node) {
    const Node& source = node.children.back();
    const Node& first = node[0];
    Object value;
    if (first.isTargetList() && source.is(Kind::Tuple) && first.children.size() == source.children.size() &&
        std::ranges::none_of(source.children, isStarred)) {
        std::vector<Object> items(source.children.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            items[i] = evaluateInto(first[i].text, source[i]);
        value = keep(Object::tuple(std::move(items)));
    } else {
        value = evaluateInto(first.isTargetList() ? "" : first.text, source);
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
    if (const Unknown* unknown = asUnknown(outcome); unknown != nullptr && !caught_)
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
    const auto star = static_cast<std::size_t>(std::ranges::find_if(targets, isStarred) - targets.begin());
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
    if (target.isTargetList()) {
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

} // namespace rangelens
