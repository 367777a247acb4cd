#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/step_of.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <ranges>

namespace rangelens {
namespace {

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

void addTargets(const Node& target, std::vector<std::string>& names) {
    if (target.is(Node::Kind::Name))
        names.push_back(target.name);
    else if (target.isTargetList() || target.is(Node::Kind::Starred))
        for (const Node& item : target.children)
            addTargets(item, names);
}

void survey(const Node& node, UserFunction& function, std::vector<std::string>& outerNames) {
    using enum Node::Kind;
    EffortMeter::note(1);
    if (node.is(Function) || node.is(Class) || node.is(Comprehension))
        return;
    function.isLazy = function.isLazy || (node.is(Opaque) && (node.name == "`yield`" || node.name == "`await`"));
    if (node.is(Outer))
        addTargets(node[0], outerNames);
    for (const Node& child : node.children) {
        const bool isTarget = node.is(Assign) ? &child != &node.children.back()
                                              : (node.is(Augment) || node.is(For)) && &child == node.children.data();
        if (isTarget)
            addTargets(child, function.locals);
        survey(child, function, outerNames);
    }
}

/// By their last name. None of them changes what the function returns.
bool isIdleDecorator(const Node& decorator) {
    const std::string& name = (decorator.is(Node::Kind::Call) ? decorator[0] : decorator).name;
    return !name.empty() &&
           mentions("staticmethod classmethod property setter abstractmethod override final wraps no_grad "
                    "inference_mode unused ignore export dataclass register_module",
                    name);
}

} // namespace

Object Evaluator::defineFunction(const Node& node) {
    auto function = std::make_shared<UserFunction>();
    function->node = &node;
    function->closure = frame_->scope;
    std::vector<std::string> outerNames;
    survey(node[1], *function, outerNames);
    std::erase_if(function->locals, [&](const std::string& name) { return std::ranges::contains(outerNames, name); });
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

Object Evaluator::decorated(const Object& function) {
    const UserFunction& plain = *foreignAs<UserFunction>(function);
    const std::vector<Node>& decorators = (*plain.node)[2].children;
    std::optional<Object> replacement;
    for (std::size_t i = decorators.size(); i-- > 0;) {
        if (!isIdleDecorator(decorators[i]))
            replacement = invoke(evaluate(decorators[i]), {replacement.value_or(function)});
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
        const auto* own = foreignAs<UserClass>(base);
        if ((own != nullptr && type->members->outer != nullptr) || written.name.ends_with("Enum") ||
            (written.name == "metaclass" && written[0].name != "ABCMeta"))
            return mattering(wrap(unsupportedAt(written.span, "a class with this base is not supported")));
        if (own != nullptr) {
            type->members->outer = own->members;
            type->libraryBase = own->libraryBase.isNone() ? type->libraryBase : own->libraryBase;
            type->holdsKeywords = own->holdsKeywords;
            type->baseNames = own->baseNames;
            type->baseNames.push_back(own->name);
        } else if (!base.isNone()) {
            type->libraryBase = base;
        }
    }
    Frame body{newScope(frame_->scope)};
    Scope* const around = frame_->scope;
    {
        const Scoped inside(frame_, &body);
        execute(node[1]);
    }
    type->members->variables = body.scope->variables;
    for (const auto& member : type->members->variables) {
        if (auto* function = foreignAs<UserFunction>(member.second);
            function != nullptr && function->closure == body.scope) {
            function->closure = around;
            function->owner = type->members;
        }
    }
    constexpr std::array hooks = {"__new__",           "__del__", "__setattr__", "__getattribute__",
                                  "__init_subclass__", "__get__", "__set__",     "__eq__"};
    const auto* hook =
        std::ranges::find_if(hooks, [&](const char* name) { return type->members->variables.contains(name); });
    if (hook != hooks.end())
        return mattering(wrap(unsupportedAt(node.span, fmt::format("a class with `{}` is not supported", *hook))));
    Object result = ForeignRef(type);
    for (const Node& decorator : node[2].children | std::views::reverse) {
        type->holdsKeywords = type->holdsKeywords || mentions(decorator.text, "dataclass");
        if (!isIdleDecorator(decorator))
            result = mattering(invoke(evaluate(decorator), {result}));
    }
    return result;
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
    const std::vector<Object> values = valuesOf(arguments);
    if (function.isLazy) {
        const Unknown cause =
            blame(values, unsupportedAt(function.node->span, "a function with `yield` or `await` is not supported"))
                .value();
        spoilUnrunFunction(function, arguments, cause);
        return mattering(wrap(cause));
    }
    Frame frame{newScope(function.closure), &function, {}, loads_};
    Object failure = attempt(node.span.isWritten() ? node.span : function.node->span, values, [&] {
        bindParameters(function, arguments, *frame.scope);
        return None{};
    });
    if (!failure.isNone())
        return failure;

    EffortMeter::note(std::ssize(function.locals));
    for (const std::string& local : function.locals)
        frame.scope->variables.try_emplace(local, Symbol{unboundLocal});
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
    for (const Argument& argument : arguments) {
        if (type->libraryBase.isNone() && (argument.keyword.empty() || !type->holdsKeywords))
            return wrap(unsupportedAt(node.span, "these arguments for a class without `__init__` are not supported"));
        // The base classes of datasets keep their transforms. What a base class makes of other arguments is not known.
        if (type->holdsKeywords || argument.keyword.contains("transform"))
            foreignAs<Instance>(object)->attributes->set(argument.keyword, argument.value);
        else if (!argument.keyword.empty())
            foreignAs<Instance>(object)->attributes->set(argument.keyword,
                                                         wrap(undefinedAt(node.span, "self." + argument.keyword)));
    }
    const Object* finish = type->holdsKeywords ? type->members->find("__post_init__") : nullptr;
    const Object outcome = finish != nullptr ? invoke(*finish, {object}) : Object();
    return asUnknown(outcome) != nullptr ? outcome : object;
}

std::optional<Object> Evaluator::callHelperClass(const Object& callable, const Arguments& arguments, const Node& node) {
    if (callable.isSymbol("types.SimpleNamespace") || callable.isSymbol("argparse.Namespace")) {
        auto type = std::make_shared<UserClass>();
        type->name = "namespace";
        type->holdsKeywords = true;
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
