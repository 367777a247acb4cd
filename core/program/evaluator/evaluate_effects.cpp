// What code that cannot be run may have changed, and so becomes unknown too.

#include "core/ops/randomness.h"
#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/skipped_calls.h"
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

/// A draw by any of the libraries, since a transform may be a user's function.
void loseAllDraws(Randomness& randomness, int line) {
    for (const char* draw : {"torch.rand", "numpy.random.rand", "random.random"})
        randomness.noteSkipped(draw, line);
}

} // namespace

void Evaluator::spoil(const Object& object, const Unknown& cause) {
    if (const Unknown* unknown = asUnknown(object)) {
        for (const Object& alias : unknown->aliases)
            spoil(alias, cause);
    } else if (auto* instance = foreignAs<Instance>(object)) {
        // The cause may refer to the instance, so the end of the run has to break that cycle.
        containers_.push_back(object);
        instance->doubt = wrap(cause);
        for (Object& attribute : instance->attributes->variables | std::views::values)
            attribute = instance->doubt;
    } else {
        recorder_.spoil(object, cause);
    }
}

void Evaluator::spoilWithContents(const Object& object, const Unknown& cause) {
    const Unknown* unknown = asUnknown(object);
    for (const Object& held : unknown != nullptr ? std::span(unknown->aliases) : std::span(&object, 1)) {
        // Nobody sets a transform's attributes by calling it or by putting it into a pipeline.
        forEachLeaf(held, [&](const Object& leaf) {
            if (!leaf.isCallable() || asUnknown(leaf) != nullptr)
                spoil(leaf, cause);
        });
        if (!held.isCallable())
            spoil(held, cause);
    }
}

void Evaluator::spoilTarget(const Node& target, const Unknown& cause) {
    if (target.isTargetList() || target.is(Kind::Starred)) {
        for (const Node& item : target.children)
            spoilTarget(item, cause);
        return;
    }
    if (target.is(Kind::Subscript)) {
        // Of a dict, only the one entry is in doubt.
        const Object container = shadowOf(target[0], cause);
        if (!container.is<DictRef>() || !target[1].is(Kind::Constant))
            return spoil(container, cause);
    }
    if (!isPlainReference(target))
        return spoil(shadowOf(target[0], cause), cause);
    const Object old = shadowOf(target, cause);
    const bool hadValue = asUnknown(old) == nullptr || asUnknown(old)->matters;
    Unknown spoilt = hadValue ? blame({old}, cause).value() : cause;
    spoilt.matters = spoilt.matters || namesPicture(target.text);
    const auto* instance = target.is(Kind::Attribute) ? foreignAs<Instance>(shadowOf(target[0], cause)) : nullptr;
    if (instance != nullptr && instance->type->members->find(setterOf(target.name)) != nullptr)
        return spoil(shadowOf(target[0], cause), cause);
    noteOutcome(assign(target, wrap(spoilt), target));
}

Object Evaluator::perhaps(const Node& node, const Unknown& cause) {
    Object value = evaluate(node);
    return std::exchange(raised_, std::nullopt) ? wrap(cause) : value;
}

Object Evaluator::shadowOf(const Node& node, const Unknown& cause) {
    const Descent descent(*this, node);
    if (node.is(Kind::Subscript) && isPlainReference(node)) {
        // An item of the user's dataset would run its code.
        const Object container = shadowOf(node[0], cause);
        return container.is<ForeignRef>() ? wrap(blame({container}, cause).value()) : perhaps(node, cause);
    }
    if (isPlainReference(node) || node.is(Kind::Function))
        return perhaps(node, cause);
    if (node.is(Kind::Assign) || node.is(Kind::Comprehension) || node.is(Kind::Call))
        return spoilEffects(node, cause);
    std::vector<Object> parts;
    parts.reserve(node.children.size());
    for (const Node& child : node.children)
        parts.push_back(shadowOf(child, cause));
    if (node.is(Kind::Keyword))
        return parts.front();
    Unknown shadow = blame(parts, cause).value();
    shadow.problem = cause.problem;
    shadow.member = node.is(Kind::Attribute) ? node.name : "";
    return wrap(std::move(shadow));
}

Object Evaluator::spoilEffects(const Node& node, const Unknown& cause) {
    const Descent descent(*this, node);
    const auto madeFrom = [&](const std::vector<Object>& parts) {
        Unknown made = blame(parts, cause).value();
        made.problem = cause.problem;
        return made;
    };
    switch (node.kind) {
    case Kind::Assign: {
        const Unknown value = madeFrom({shadowOf(node.children.back(), cause)});
        for (std::size_t i = 0; i + 1 < node.children.size(); ++i)
            spoilTarget(node[i], value);
        return wrap(value);
    }
    case Kind::Augment:
        spoil(shadowOf(node[0], cause), cause);
        spoilTarget(node[0], madeFrom({shadowOf(node[1], cause)}));
        break;
    case Kind::Delete: spoilTarget(node[0], cause); break;
    case Kind::Outer: executeOuter(node); break;
    case Kind::Function:
    case Kind::Class:
    case Kind::Import: frame_->scope->set(node.name, wrap(cause)); break;
    case Kind::Call: {
        const Object callee = shadowOf(node[0], cause);
        Arguments arguments;
        for (const Node& argument : node.children | std::views::drop(1))
            arguments.push_back({shadowOf(argument, cause), argument.is(Kind::Keyword) ? argument.name : ""});
        spoilUnrunCall(callee, arguments, cause, node);
        arguments.push_back({callee});
        return wrap(madeFrom(valuesOf(arguments)));
    }
    case Kind::Comprehension: {
        const Scoped inside(frame_->scope, newScope(frame_->scope));
        for (const Node& clause : node.children | std::views::drop(1))
            spoilEffects(clause, cause);
        return wrap(madeFrom({shadowOf(node[0], cause)}));
    }
    case Kind::For:
    case Kind::With:
        spoilTarget(node[0].is(Kind::Absent) ? Node{.kind = Kind::Tuple} : node[0],
                    madeFrom({shadowOf(node[1], cause)}));
        for (const Node& block : node.children | std::views::drop(2))
            spoilEffects(block, cause);
        break;
    default:
        if (node.kind < Kind::Block && !node.is(Kind::List) && !node.is(Kind::Pair))
            return shadowOf(node, cause);
        for (const Node& child : node.children) {
            const Scoped running(statement_, node.is(Kind::Block) ? &child : nullptr);
            spoilEffects(child, cause);
        }
    }
    return wrap(cause);
}

void Evaluator::spoilUnrunFunction(const UserFunction& function, const Arguments& arguments, const Unknown& cause) {
    if (std::ranges::contains(unrunFunctions_, function.node))
        return;
    unrunFunctions_.push_back(function.node);
    Frame frame{newScope(function.closure), &function};
    try {
        bindParameters(function, arguments, *frame.scope);
    } catch (const PythonError&) {
        for (const Node& parameter : function.parameters())
            frame.scope->set(parameter.name, wrap(blame(valuesOf(arguments), cause).value()));
    }
    {
        const Scoped inside(frame_, &frame);
        spoilEffects((*function.node)[1], cause);
    }
    unrunFunctions_.pop_back();
}

void Evaluator::spoilUnrunCall(const Object& callee, Arguments arguments, const Unknown& cause, const Node& node) {
    const Descent descent(*this, node);
    const auto callOn = [&](const Object& self, const Object* method) {
        arguments.insert(arguments.begin(), {self});
        if (method != nullptr)
            spoilUnrunCall(*method, arguments, cause, node);
    };
    if (const auto* function = foreignAs<UserFunction>(callee)) {
        spoilUnrunFunction(*function, arguments, cause);
    } else if (const auto* method = foreignAs<BoundMethod>(callee)) {
        callOn(method->self, &method->function);
    } else if (const auto* instance = foreignAs<Instance>(callee)) {
        callOn(callee, instance->callMethod());
    } else if (const auto* type = foreignAs<UserClass>(callee)) {
        callOn(wrap(cause), type->members->find("__init__"));
    } else if (const auto* symbol = callee.get<Symbol>()) {
        spoilLibraryCall(symbol->name, arguments, cause, node);
    } else if (const auto* transform = callee.get<TransformRef>()) {
        spoilUnrunTransform(**transform, arguments, cause, node);
    } else {
        const Unknown* unknown = asUnknown(callee);
        spoilUnknownCall(unknown != nullptr ? *unknown : cause, arguments, cause, node);
    }
}

void Evaluator::spoilUnrunTransform(const Transform& transform, const Arguments& arguments, const Unknown& cause,
                                    const Node& node) {
    const Call& construction = transform.construction;
    if (transform.spelt.operation->draw)
        loseAllDraws(*randomness_, node.span.line);
    if (const Object* inPlace = construction.find("inplace"); inPlace != nullptr && !inPlace->equals(false))
        spoilWithContents(Object::tuple(valuesOf(arguments)), cause);
    forEachLeaf(Object::tuple(construction.arguments()), [&](const Object& step) {
        if (step.is<TransformRef>() || step.is<ForeignRef>())
            spoilUnrunCall(step, arguments, cause, node);
    });
}

void Evaluator::spoilLibraryCall(const std::string& name, const Arguments& arguments, const Unknown& cause,
                                 const Node& node) {
    if (name.starts_with("operator."))
        return;
    const Spelt spelt = findOperation(name);
    const Form form = spelt ? spelt.spelling->form : Form::Function;
    const bool isStatement = &node == statement_ && form == Form::Function;
    const std::string_view lastName = std::string_view(name).substr(name.rfind('.') + 1);
    randomness_->noteSkipped(name, node.span.line);
    if (!spelt && mayDraw(name))
        randomness_->notePossibleDraw(node.span.line);
    // PIL's `resize` returns a new image, unlike NumPy's.
    if (form == Form::Method && changesItsObject(lastName) && !arguments.empty() && name != "PIL.Image.Image.resize")
        spoil(arguments.front().value, cause);
    bool getsArray = false;
    forEachLeaf(Object::tuple(valuesOf(arguments)), [&](const Object& leaf) {
        const Unknown* unknown = asUnknown(leaf);
        getsArray = getsArray || leaf.value() != nullptr || (unknown != nullptr && !unknown->aliases.empty());
        if (const auto* callback = foreignAs<UserFunction>(leaf); callback != nullptr && !onlyLooks(name))
            spoilUnrunFunction(*callback, {{wrap(blame(valuesOf(arguments), cause).value()), "*"}}, cause);
    });
    if ((!spelt && !getsArray && isStatement && changesSettings(name)) || makesWarningsRaise(name, arguments))
        settingInDoubt_ = wrap(cause);
    if (name.ends_with("attr") && !arguments.empty() && !changedArguments(name, arguments, false).empty())
        spoil(arguments.front().value, cause);
    else if (form != Form::Transform)
        for (const Object& changed : changedArguments(name, arguments, isStatement))
            spoilWithContents(changed, cause);
}

void Evaluator::spoilUnknownCall(const Unknown& callee, const Arguments& arguments, const Unknown& cause,
                                 const Node& node) {
    const std::string_view name = callee.libraryName.empty() ? callee.member : callee.libraryName;
    if (writesFile(name.substr(name.rfind('.') + 1)))
        for (const Argument& argument : arguments)
            loaderBinding_.noteWritten(argument.value);
    if (!callee.libraryName.empty())
        return spoilLibraryCall(callee.libraryName, arguments, cause, node);
    if (callee.isRandomTransform)
        randomness_->noteSkipped("torch.rand", node.span.line);
    if (callee.member.contains("seed") || callee.member.contains("rng_state"))
        loseAllDraws(*randomness_, node.span.line);
    if (callee.onlyLooks)
        return;
    const bool isStatement = &node == statement_;
    if (callee.isOfImage && !isStatement) {
        // A method of an array is a function of its library, with the array as the first argument.
        Arguments withSelf = {{wrap(callee)}};
        withSelf.append_range(arguments);
        for (const Object& changed : changedArguments("torch.Tensor.method", withSelf, false))
            spoil(changed, cause);
    } else {
        randomness_->notePossibleDraw(node.span.line);
        spoilLibraryCall("", arguments, cause, Node{.span = node.span});
    }
    if (callee.member.ends_with('_') && callee.isOfImage)
        randomness_->noteSkipped("torch." + callee.member, node.span.line);
    if (!callee.member.empty() && (isStatement || changesItsObject(callee.member)))
        spoil(wrap(callee), cause);
}

} // namespace rangelens
