#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/skipped_calls.h"
#include "core/program/evaluator/wording.h"
#include "core/program/syntax/halt.h"

namespace rangelens {

Object Evaluator::evaluate(const Node& node) {
    if (raised_)
        return *raised_;
    const Descent descent(*this, node);
    const std::size_t outer =
        std::exchange(provenance_, combined(std::to_underlying(node.kind), std::hash<std::string>()(node.name)));
    Object object = recorder_.current(evaluateKind(node));
    if (const Unknown* unknown = asUnknown(object);
        unknown != nullptr && !raised_ && !node.is(Kind::Name) && !node.is(Kind::Assign)) {
        Unknown marked = *unknown;
        marked.identity = combined(provenance_, marked.identity);
        if (marked.problem.cause == Problem::Cause::Raises)
            raised_ = object;
        else if (!skipped_ && !neverRaises(marked.origin) && !node.is(Kind::Opaque) &&
                 (node.is(Kind::Call) || marked.libraryName.empty()))
            skipped_ = marked;
        object = wrap(std::move(marked));
    }
    provenance_ = combined(outer, identityOf(object));
    if (raised_)
        return *raised_;
    const bool isReference = node.is(Kind::Name) || node.is(Kind::Attribute) || node.is(Kind::Subscript);
    return isReference && object.items() != nullptr && object.sequence()->isIterator() ? handedOver(object, node)
                                                                                       : object;
}

/// An iterator's items were all made at once, so how many are left after its first use is not known.
Object Evaluator::handedOver(const Object& held, const Node& reference) {
    const std::string message =
        fmt::format("`{}` is an iterator, so its first use may have emptied it; make it with `list()`", reference.text);
    recorder_.spoil(held, unsupportedAt(reference.span, message));
    return keep(Object::lazy(held.sequence()->lazyType, held.toItems()));
}

Object Evaluator::evaluateInto(std::string_view variable, const Node& node) {
    const Scoped filling(loaderBinding_.filling, variable);
    return evaluate(node);
}

Object Evaluator::evaluateKind(const Node& node) {
    const auto children = [&] {
        std::vector<Object> values;
        values.reserve(node.children.size());
        for (const Node& child : node.children)
            values.push_back(evaluate(child));
        return values;
    };
    switch (node.kind) {
    case Kind::Absent:
    case Kind::Constant: return node.constant;
    case Kind::Name: return evaluateName(node);
    case Kind::Attribute:
    case Kind::Subscript: return evaluateMember(node);
    case Kind::Tuple:
    case Kind::List: return evaluateSequence(node);
    case Kind::Dict: return evaluateDict(node);
    case Kind::Call: return evaluateCall(node);
    case Kind::Operator: return operate(node.name, children(), node);
    case Kind::Chain: return evaluateChain(node);
    case Kind::And:
    case Kind::Or: return evaluateLogic(node);
    case Kind::Conditional: return evaluateConditional(node);
    case Kind::Comprehension: return evaluateComprehension(node);
    case Kind::Function: return defineFunction(node);
    case Kind::Assign: return executeAssignment(node);
    case Kind::Slice: {
        const std::vector<Object> parts = children();
        if (std::optional<Unknown> unknown = blame(parts))
            return wrap(*unknown);
        return SliceRef(std::make_shared<Slice>(Slice{parts[0], parts[1], parts[2]}));
    }
    default: return evaluateOpaque(node);
    }
}

Object Evaluator::evaluateOpaque(const Node& node) {
    Unknown unknown =
        unsupportedAt(node.span, (node.is(Kind::Opaque) ? node.name : "this syntax") + " is not supported");
    std::vector<Object> parts;
    parts.reserve(node.children.size());
    for (const Node& child : node.children)
        parts.push_back(shadowOf(child, unknown));
    if (node.children.empty() && callsChangingMethod(node.text))
        throw Halt(Problem::Cause::Unsupported, node.span, "changing a value inside an f-string is not supported");
    // Two f-strings name the same file only if their variables are the same too.
    provenance_ = combined(provenance_, std::hash<std::string_view>()(node.text));
    for (const auto& [name, value] : frame_->scope->variables)
        provenance_ = mentions(node.text, name) ? combined(provenance_, identityOf(value)) : provenance_;
    spend(std::ssize(frame_->scope->variables) * std::ssize(node.text) / 256);
    Unknown made = blame(parts, unknown).value();
    made.problem = unknown.problem;
    return wrap(std::move(made));
}

Object Evaluator::operate(const std::string& function, const std::vector<Object>& operands, const Node& node) {
    Arguments arguments;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Span span = operands.size() == node.children.size() ? node[i].span : Span{};
        arguments.push_back({operands[i], {}, {{}, false, span, span}});
    }
    return callLibrary("operator." + function, arguments, node);
}

Object Evaluator::truthOf(const Object& object, const Node& node) {
    return asUnknown(object) != nullptr ? object : attempt(node.span, {object}, [&] { return object.toBool(); });
}

Object Evaluator::itemsOf(const Object& object, const Node& node) {
    if (asUnknown(object) != nullptr)
        return object;
    return attempt(node.span, {object}, [&] {
        if (object.is<ForeignRef>())
            throw Unsupported("going through a {} is not supported", object.typeName());
        return Object::list(object.toItems());
    });
}

Object Evaluator::evaluateSequence(const Node& node) {
    std::vector<Object> items;
    for (const Node& child : node.children) {
        if (!child.is(Kind::Starred)) {
            items.push_back(evaluate(child));
            continue;
        }
        Object spread = itemsOf(evaluate(child[0]), child);
        if (spread.items() == nullptr)
            return wrap(blame(items, *asUnknown(spread)).value());
        spend(std::ssize(*spread.items()));
        items.insert(items.end(), spread.items()->begin(), spread.items()->end());
    }
    return keep(node.is(Kind::Tuple) ? Object::tuple(std::move(items)) : Object::list(std::move(items)));
}

/// Gives an unknown if the key is one, or cannot be a key.
std::optional<Object> Evaluator::addPair(const Node& pair, Dict& dict) {
    const Object key = evaluate(pair[0]);
    if (const std::optional<Unknown> unknown = blame({key}))
        return wrap(*unknown);
    const Object value = evaluateInto(pair[0].text, pair[1]);
    const Object failure = attempt(pair.span, {key}, [&] {
        dict.set(key, value);
        return None{};
    });
    return failure.isNone() ? std::nullopt : std::optional(failure);
}

Object Evaluator::evaluateDict(const Node& node) {
    const auto dict = std::make_shared<Dict>();
    for (const Node& entry : node.children) {
        if (entry.is(Kind::Pair)) {
            if (std::optional<Object> unknown = addPair(entry, *dict))
                return *unknown;
            continue;
        }
        Object spread = evaluate(entry[0]);
        if (asUnknown(spread) != nullptr)
            return spread;
        if (!spread.is<DictRef>())
            return wrap(raisedAt(entry.span, "TypeError", "`**` needs a dict, not " + spread.typeName()));
        for (const auto& [key, value] : (*spread.get<DictRef>())->entries)
            dict->set(key, value);
    }
    return keep(dict);
}

Object Evaluator::evaluateChain(const Node& node) {
    Object left = evaluate(node[0][0]);
    Object truth;
    for (const Node& link : node.children) {
        Object right = evaluate(link.children.back());
        truth = truthOf(operate(link.name, {left, right}, link), link);
        if (!truth.equals(true))
            break;
        left = std::move(right);
    }
    return truth;
}

Object Evaluator::evaluateLogic(const Node& node) {
    Object left = evaluate(node[0]);
    const Object truth = truthOf(left, node[0]);
    if (truth.equals(node.is(Kind::Or)))
        return left;
    const Unknown* doubt = raised_ ? nullptr : asUnknown(truth);
    Object right = doubt != nullptr ? perhaps(node[1], *doubt) : evaluate(node[1]);
    if (doubt != nullptr)
        shadowOf(node[1], *doubt);
    // Whatever `a` is, `a and False` is false and `a or True` is true.
    const bool decides = right.is<bool>() && right.toBool() == node.is(Kind::Or);
    return truth.is<bool>() || decides ? right : wrap(blame({truth, right}).value());
}

Object Evaluator::evaluateConditional(const Node& node) {
    Object truth = truthOf(evaluate(node[0]), node[0]);
    if (truth.is<bool>())
        return evaluate(node[truth.toBool() ? 1 : 2]);
    if (raised_)
        return truth;
    const Unknown& doubt = *asUnknown(truth);
    const Object either = wrap(blame({perhaps(node[1], doubt), perhaps(node[2], doubt)}, doubt).value());
    shadowOf(node[1], doubt);
    shadowOf(node[2], doubt);
    return either;
}

/// Gives an unknown if the clauses cannot be followed.
std::optional<Object> Evaluator::runClauses(const Node& node, std::size_t clause, const Object& result) {
    const Descent descent(*this, node);
    if (clause == node.children.size()) {
        if (const auto* dict = result.get<DictRef>())
            return addPair(node[0], **dict);
        (*result.get<SequenceRef>())->items.push_back(evaluate(node[0]));
        return std::nullopt;
    }
    const Node& current = node[clause];
    Object source =
        current.is(Kind::If) ? truthOf(evaluate(current[0]), current) : itemsOf(evaluate(current[1]), current);
    if (asUnknown(source) != nullptr)
        return source;
    if (current.is(Kind::If))
        return source.toBool() ? runClauses(node, clause + 1, result) : std::nullopt;
    for (const Object& item : *source.items()) {
        assign(current[0], item, current);
        if (std::optional<Object> unknown = runClauses(node, clause + 1, result); unknown || raised_)
            return unknown;
    }
    return std::nullopt;
}

Object Evaluator::evaluateComprehension(const Node& node) {
    Object result = keep(node[0].is(Kind::Pair) ? Object(std::make_shared<Dict>())
                                                : Object::lazy(node.name.empty() ? "" : "generator", {}));
    const Scoped inside(frame_->scope, newScope(frame_->scope));
    const std::optional<Object> failure = runClauses(node, 1, result);
    if (!failure || raised_)
        return result;
    return wrap(blame({*failure, spoilEffects(node, *asUnknown(*failure))}).value());
}

} // namespace rangelens
