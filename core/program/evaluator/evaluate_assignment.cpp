#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/skipped_calls.h"
#include "core/program/evaluator/wording.h"
#include "core/program/syntax/halt.h"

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
    if (value.items() != nullptr && !value.sequence()->canBeIndexed() && !first.isTargetList()) {
        // Python makes its items only when they are used, from the variables and the random state of that moment.
        if (mentions("generator map", value.sequence()->lazyType))
            value = wrap(
                blame({value},
                      unsupportedAt(source.span,
                                    "keeping a generator or `map` for later is not supported; make it with `list()`"))
                    .value());
        else
            waitingIterators_.push_back(value);
    }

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
        if (const Unknown* unknown = asUnknown(value); unknown != nullptr && !raised_)
            spoil(old, *unknown);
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
    if (!target.is(Kind::Subscript))
        return spoilTarget(
            target, *asUnknown(mattering(wrap(unsupportedAt(node.span, "using a name after `del` is not supported")))));
    const Object container = evaluate(target[0]);
    const Object outcome = operate("delitem", {container, evaluate(target[1])}, target);
    if (const Unknown* unknown = asUnknown(outcome); unknown != nullptr && !raised_)
        spoil(container, *unknown);
}

Object Evaluator::assignItem(const Node& target, const Object& container, const Object& index, const Object& value,
                             const Node& statement) {
    if (raised_)
        return *raised_;
    if (const Unknown* unknown = asUnknown(container)) {
        if (givesVariables(unknown->origin))
            throw Halt(Problem::Cause::Unsupported, target.span,
                       "setting a variable by its name as text is not supported");
        const Unknown cause = blame({container, index, value}).value();
        spoil(container, cause);
        return wrap(cause);
    }
    if (const auto* instance = foreignAs<Instance>(container);
        instance != nullptr && instance->hasMethod("__setitem__"))
        return callWith(attributeOf(container, "__setitem__", target), {{index}, {value}}, target);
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
    if (unknown == nullptr || raised_)
        return container;
    const Unknown cause = blame({container, value}, *unknown).value();
    spoil(container, cause);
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
            Unknown item = *asUnknown(items);
            item.identity = combined(item.identity, i);
            assign(name, wrap(std::move(item)), statement);
            continue;
        }
        const auto first = items.items()->begin() + static_cast<Index>(i);
        const auto fromEnd = items.items()->end() - static_cast<Index>(targets.size() - i);
        assign(name, i == star ? keep(Object::list({first, fromEnd + 1})) : *(i < star ? first : fromEnd), statement);
    }
}

Object Evaluator::assign(const Node& target, const Object& value, const Node& statement) {
    if (raised_)
        return *raised_;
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
        assignAttribute(target, value);
    }
    return value;
}

void Evaluator::assignAttribute(const Node& target, const Object& value) {
    const Object owner = evaluate(target[0]);
    const auto* instance = foreignAs<Instance>(owner);
    const Unknown* unknown = asUnknown(owner);
    const Unknown refusal = unsupportedAt(target.span, fmt::format("setting `{}` is not supported", target.text));
    const std::string library = owner.is<Symbol>()   ? owner.get<Symbol>()->name
                                : unknown != nullptr ? unknown->libraryName
                                                     : "";
    if (const Object* setter = instance != nullptr ? instance->type->members->find(setterOf(target.name)) : nullptr)
        invoke(*setter, {owner, value});
    else if (instance != nullptr && target.name != "__dict__")
        instance->attributes->set(target.name, value);
    else if (const auto* type = foreignAs<UserClass>(owner))
        type->members->set(target.name, value);
    else if (library == "PIL.ImageFile" && target.name == "LOAD_TRUNCATED_IMAGES" && value.isNumber())
        loadsTruncatedImages_ = value.toBool();
    else if (!library.empty() && isSetting(library + '.' + target.name))
        settingInDoubt_ = wrap(refusal);
    else if (!raised_ && (target.name != "requires_grad" || !value.equals(false)))
        spoil(owner, refusal);
}

void Evaluator::spoilWaitingIterators(const Node& change) {
    for (const Object& iterator : std::exchange(waitingIterators_, {}))
        recorder_.spoil(
            iterator, unsupportedAt(change.span,
                                    "this may change what an iterator from before it gives; make that with `list()`"));
}

} // namespace rangelens
