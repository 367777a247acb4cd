#include "core/program/evaluator/evaluator.h"

#include <algorithm>

namespace rangelens {
namespace {

std::string_view textOf(const Argument& argument, const Node& call) {
    const Span span = argument.site.value;
    const bool isInside =
        span.isWritten() && span.begin >= call.span.begin && span.end <= call.span.end && !call.text.empty();
    return isInside ? call.text.substr(span.begin - call.span.begin, span.end - span.begin) : "";
}

const Node& parameterFor(const Argument& argument, const std::vector<Node>& parameters, std::size_t& positional,
                         const std::string& function) {
    using Kind = Node::Kind;
    if (argument.keyword.empty()) {
        if (positional == parameters.size() || parameters[positional].name.empty() ||
            parameters[positional].is(Kind::DoubleStarred))
            throw PythonError("TypeError", "{}() does not take so many arguments", function);
        return parameters[parameters[positional].is(Kind::Starred) ? positional : positional++];
    }
    EffortMeter::note(std::ssize(parameters));
    for (const Node& parameter : parameters)
        if (parameter.is(Kind::DoubleStarred) || (parameter.is(Kind::Keyword) && parameter.name == argument.keyword))
            return parameter;
    throw PythonError("TypeError", "{}() does not take `{}`", function, argument.keyword);
}

} // namespace

Object Evaluator::defineFunction(const Node& node) {
    auto function = std::make_shared<UserFunction>();
    function->node = &node;
    function->closure = frame_->scope;
    for (const Node& parameter : function->parameters())
        function->defaults.push_back(parameter[0].is(Kind::Absent) ? std::nullopt
                                                                   : std::optional(evaluate(parameter[0])));
    const Object object = decorated(ForeignRef(function));
    // Methods pasted without their class belong to the bare `self`.
    const bool isMethod = !function->parameters().empty() && function->parameters().front().name == "self";
    if (isMethod && frame_->scope == globals_)
        foreignAs<Instance>(bareSelf_)->type->members->set(node.name, object);
    return object;
}

/// The libraries' decorators change no values.
Object Evaluator::decorated(const Object& function) {
    const UserFunction& plain = *foreignAs<UserFunction>(function);
    const std::vector<Node>& decorators = (*plain.node)[2].children;
    std::optional<Object> replacement;
    for (std::size_t i = decorators.size(); i-- > 0;) {
        const Node& decorator = decorators[i];
        const Node& name = decorator.is(Kind::Call) ? decorator[0] : decorator;
        const Object* own = name.is(Kind::Name) ? frame_->scope->find(name.name) : nullptr;
        if (own != nullptr && own->is<ForeignRef>() && asUnknown(*own) == nullptr)
            replacement = invoke(evaluate(decorator), {replacement.value_or(function)});
    }
    if (!replacement)
        return function;
    auto front = std::make_shared<UserFunction>(plain);
    front->replacement = *replacement;
    return ForeignRef(front);
}

Object Evaluator::defineClass(const Node& node) {
    auto type = std::make_shared<UserClass>();
    type->name = node.name;
    type->members = newScope(nullptr);
    for (const Node& written : node[0].children) {
        const Object base = written.is(Kind::Keyword) || written.name == "object" ? Object() : evaluate(written);
        if (const auto* own = foreignAs<UserClass>(base); own != nullptr && type->members->outer == nullptr) {
            type->members->outer = own->members;
            type->libraryBase = own->libraryBase;
        } else if (!base.isNone()) {
            type->libraryBase = base;
        }
    }
    Frame body{newScope(frame_->scope)};
    Scope* const around = frame_->scope;
    const Scoped inside(frame_, &body);
    execute(node[1]);
    type->members->variables = body.scope->variables;
    for (const auto& member : type->members->variables) {
        if (auto* function = foreignAs<UserFunction>(member.second);
            function != nullptr && function->closure == body.scope) {
            function->closure = around;
            function->owner = type->members;
        }
    }
    return ForeignRef(type);
}

void Evaluator::bindParameters(const UserFunction& function, const Arguments& arguments, Scope& scope) {
    const std::vector<Node>& parameters = function.parameters();
    const std::string name = function.node->name.empty() ? "lambda" : function.node->name;
    for (const Node& parameter : parameters)
        if (!parameter.is(Kind::Keyword))
            scope.set(parameter.name,
                      keep(parameter.is(Kind::Starred) ? Object::tuple({}) : Object(std::make_shared<Dict>())));

    std::size_t positional = 0;
    for (const Argument& argument : arguments) {
        const Node* parameter = &parameterFor(argument, parameters, positional, name);
        if (parameter->is(Kind::Starred)) {
            (*scope.variables[parameter->name].get<SequenceRef>())->items.push_back(argument.value);
        } else if (parameter->is(Kind::DoubleStarred)) {
            (*scope.variables[parameter->name].get<DictRef>())->set(argument.keyword, argument.value);
        } else {
            if (!scope.variables.emplace(parameter->name, argument.value).second)
                throw PythonError("TypeError", "{}() got two values for `{}`", name, parameter->name);
            loaderBinding_.noteParameter(parameter->name, node_ != nullptr ? textOf(argument, *node_) : "");
        }
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (scope.variables.contains(parameters[i].name))
            continue;
        if (!function.defaults[i])
            throw PythonError("TypeError", "{}() needs the argument `{}`", name, parameters[i].name);
        scope.set(parameters[i].name, *function.defaults[i]);
    }
}

Object Evaluator::callFunction(const UserFunction& function, const Arguments& arguments, const Node& node) {
    if (!function.replacement.isNone())
        return callWith(function.replacement, arguments, node);
    EffortMeter::note(std::ssize(function.parameters()));
    Frame frame{newScope(function.closure), &function, {}, frame_->openTries};
    std::vector<Object> values;
    for (const Argument& argument : arguments)
        values.push_back(argument.value);
    Object failure = attempt(node.span.isWritten() ? node.span : function.node->span, values, [&] {
        bindParameters(function, arguments, *frame.scope);
        return None{};
    });
    if (!failure.isNone())
        return failure;

    const Scoped inside(frame_, &frame);
    const Scoped deeper(calls_, calls_ + 1);
    const Node& body = (*function.node)[1];
    if (body.is(Kind::Block))
        execute(body);
    else
        frame.returned = evaluate(body);
    return frame.returned;
}

Object Evaluator::newInstance(std::shared_ptr<UserClass> type) {
    auto instance = std::make_shared<Instance>();
    instance->type = std::move(type);
    instance->attributes = newScope(nullptr);
    return ForeignRef(instance);
}

Object Evaluator::instantiate(const std::shared_ptr<UserClass>& type, const Arguments& arguments, const Node& node) {
    Object object = newInstance(type);
    if (const Object* constructor = type->members->find("__init__")) {
        const Object outcome =
            callWith(ForeignRef(std::make_shared<BoundMethod>(*constructor, object)), arguments, node);
        return asUnknown(outcome) != nullptr ? outcome : object;
    }
    // As a dataclass does, and as the base classes of datasets do with `transform=`.
    for (const Argument& argument : arguments) {
        if (argument.keyword.empty() && type->libraryBase.isNone())
            return wrap(unsupportedAt(
                node.span, "positional arguments for a class without `__init__` are not supported; use keywords"));
        foreignAs<Instance>(object)->attributes->set(argument.keyword, argument.value);
    }
    return object;
}

std::optional<Object> Evaluator::callHelperClass(const Object& callable, const Arguments& arguments, const Node& node) {
    if (callable.isSymbol("types.SimpleNamespace") || callable.isSymbol("argparse.Namespace")) {
        auto type = std::make_shared<UserClass>();
        type->name = "namespace";
        type->members = newScope(nullptr);
        return instantiate(type, arguments, node);
    }
    if (callable.isSymbol("functools.partial") && !arguments.empty()) {
        auto partial = std::make_shared<Partial>();
        partial->arguments = arguments;
        return ForeignRef(partial);
    }
    const auto* partial = foreignAs<Partial>(callable);
    if (partial == nullptr)
        return std::nullopt;
    Arguments all;
    for (const Argument& bound : std::span(partial->arguments).subspan(1))
        if (bound.keyword.empty() ||
            std::ranges::none_of(arguments, [&](auto& given) { return given.keyword == bound.keyword; }))
            all.push_back({bound.value, bound.keyword});
    all.append_range(arguments);
    std::stable_partition(all.begin(), all.end(), [](const Argument& argument) { return argument.keyword.empty(); });
    return callWith(partial->arguments.front().value, all, Node{.span = node.span});
}

/// The members of the base classes, with their methods bound to `self`.
Object Evaluator::superObject(const Node& node) {
    const UserFunction* function = frame_->function;
    const bool isMethod = function != nullptr && function->owner != nullptr && !function->parameters().empty();
    const Object* self = isMethod ? frame_->scope->find(function->parameters().front().name) : nullptr;
    if (self == nullptr || foreignAs<Instance>(*self) == nullptr || function->owner->outer == nullptr)
        return wrap(unsupportedAt(node.span, "calling into a library's base class with `super()` is not supported"));
    auto methods = std::make_shared<UserClass>();
    methods->members = newScope(nullptr);
    for (const Scope* base = function->owner->outer; base != nullptr; base = base->outer)
        for (const auto& [name, member] : base->variables)
            methods->members->variables.emplace(name, foreignAs<UserFunction>(member) != nullptr
                                                          ? ForeignRef(std::make_shared<BoundMethod>(member, *self))
                                                          : member);
    return ForeignRef(methods);
}

} // namespace rangelens
