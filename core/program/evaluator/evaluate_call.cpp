#include "core/ops/randomness.h"
#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/step_of.h"
#include "core/program/evaluator/wording.h"
#include "core/program/syntax/halt.h"

#include <algorithm>

namespace rangelens {
namespace {

std::vector<Object> valuesOf(const Arguments& arguments) {
    std::vector<Object> values;
    for (const Argument& argument : arguments)
        values.push_back(argument.value);
    return values;
}

/// For a method, the object before the dot.
Span calleeSpan(const Node& node, Form form) {
    if (node.children.empty())
        return {};
    return form == Form::Method && node[0].is(Node::Kind::Attribute) ? node[0][0].span : node[0].span;
}

/// Whether the call only holds or hands on objects, as `steps[0]` does, instead of computing with arrays.
bool onlyHandlesObjects(const Operation& operation, const std::vector<Object>& values) {
    const auto isArray = [](const Object& value) { return value.value() != nullptr; };
    return operation.handling == Handling::Stores ||
           (operation.handling == Handling::Holds && std::ranges::none_of(values, isArray));
}

std::optional<Unknown> blameArguments(const Operation& operation, const std::vector<Object>& values) {
    if (operation.handling == Handling::Stores)
        return std::nullopt;
    const auto isUnknown = [](const Object& value) { return asUnknown(value) != nullptr; };
    if (onlyHandlesObjects(operation, values) && std::ranges::none_of(values, isUnknown))
        return std::nullopt;
    return blame(values);
}

/// The libraries make something else of an iterator, or of a dict's keys, than of their items.
void refuseLazyArguments(const std::string& name, const Arguments& arguments) {
    if (name.starts_with("builtins.") || name.starts_with("math.") || name.starts_with("operator."))
        return;
    for (const Argument& argument : arguments)
        if (argument.value.items() != nullptr && !argument.value.sequence()->canBeIndexed())
            throw Unsupported("a {} as this argument is not supported; put `list()` around it",
                              argument.value.typeName());
}

} // namespace

std::optional<Object> Evaluator::spreadArgument(const Node& node, Arguments& arguments) {
    Object source = node.is(Kind::Starred) ? itemsOf(evaluate(node[0]), node) : evaluate(node[0]);
    if (asUnknown(source) != nullptr)
        return source;
    if (node.is(Kind::Starred)) {
        spend(std::ssize(*source.items()));
        for (const Object& item : *source.items())
            arguments.push_back({item});
    } else if (const auto* dict = source.get<DictRef>()) {
        for (const auto& [key, value] : (*dict)->entries)
            arguments.push_back({value, key.is<std::string>() ? key.toString() : key.repr()});
    } else {
        return wrap(raisedAt(node.span, "TypeError", "`**` needs a dict, not " + source.typeName()));
    }
    return std::nullopt;
}

std::optional<Object> Evaluator::evaluateArguments(const Node& node, bool skipsPath, Arguments& arguments) {
    for (std::size_t i = 1; i < node.children.size(); ++i) {
        const Node& child = node[i];
        if (skipsPath && i == 1) {
            arguments.push_back({None{}, {}, {{}, false, child.span, child.span}});
        } else if (child.is(Kind::Starred) || child.is(Kind::DoubleStarred)) {
            if (std::optional<Object> unknown = spreadArgument(child, arguments))
                return unknown;
        } else if (child.is(Kind::Keyword)) {
            const bool namesImage = suggestsMask(child.name) || suggestsImage(child.name);
            arguments.push_back({evaluateInto(namesImage ? child.name : loaderBinding_.filling, child[0]),
                                 child.name,
                                 {{}, true, child.span, child[0].span}});
        } else {
            arguments.push_back({evaluate(child), {}, {{}, false, child.span, child.span}});
        }
    }
    return std::nullopt;
}

Object Evaluator::evaluateCall(const Node& node) {
    if (node[0].is(Kind::Name) && node[0].name == "super")
        return superObject(node);
    const Object callee = evaluate(node[0]);
    const Spelt spelt = callee.is<Symbol>() ? findOperation(callee.get<Symbol>()->name) : Spelt{};
    const bool isLoader = spelt && spelt.operation->effect.motion == Motion::Loads;
    const bool measuredBefore = measuresValues_;

    Arguments arguments;
    if (const std::optional<Object> unknown = evaluateArguments(node, isLoader, arguments)) {
        Unknown result = blame(valuesOf(arguments), blame({*unknown, callee})).value();
        result.matters = result.matters || (spelt && spelt.spelling->form == Form::Transform);
        return wrap(result);
    }
    if (isLoader)
        loading_ = inputs_->mask && node.children.size() > 1 ? loaderBinding_.sourceFor(node[1].text) : Source::File;
    if (asUnknown(callee) != nullptr && suggestsConsumer(node[0].text))
        measuresValues_ = measuredBefore;
    const Scoped applying(application_, callee.is<TransformRef>() ? node.span : application_);
    Object result = callWith(callee, arguments, node);
    if (const Unknown* unknown = asUnknown(result); unknown != nullptr && !caught_)
        spoilWhatCallChanges(node, callee, arguments, *unknown, &node == statement_);
    return result;
}

Object Evaluator::opaqueViewOf(const Call& call, std::string message) {
    Unknown view = unsupportedAt(call.site().whole, std::move(message));
    view.owner = call.first();
    return wrap(std::move(view));
}

Object Evaluator::invoke(const Object& callable, const std::vector<Object>& arguments) {
    Arguments positional;
    for (const Object& argument : arguments)
        positional.push_back({argument});
    // A step that is only named, such as `np.array` in a list, is blamed on the code that runs the list.
    return callWith(callable, positional, Node{.span = node_ != nullptr ? node_->span : Span{}});
}

Object Evaluator::callWith(const Object& callable, const Arguments& arguments, const Node& node) {
    if (frame_ == nullptr) {
        Frame frame{globals_};
        const Scoped inside(frame_, &frame);
        return callWith(callable, arguments, node);
    }
    const Descent descent(*this, node);
    if (std::optional<Object> helper = callHelperClass(callable, arguments, node))
        return *helper;
    if (const auto* symbol = callable.get<Symbol>())
        return callLibrary(symbol->name, arguments, node);
    if (const auto* transform = callable.get<TransformRef>())
        return callTransform(**transform, arguments);
    if (const Unknown* unknown = asUnknown(callable))
        return callUnknown(*unknown, arguments, node);
    if (const auto* function = foreignAs<UserFunction>(callable))
        return callFunction(*function, arguments, node);
    if (foreignAs<UserClass>(callable) != nullptr)
        return instantiate(std::static_pointer_cast<UserClass>(*callable.get<ForeignRef>()), arguments, node);

    const auto* method = foreignAs<BoundMethod>(callable);
    const auto* instance = foreignAs<Instance>(callable);
    if (method != nullptr || (instance != nullptr && instance->isCallable())) {
        Arguments withSelf = {{method != nullptr ? recorder_.current(method->self) : callable}};
        withSelf.append_range(arguments);
        return callWith(method != nullptr ? method->function : *instance->callMethod(), withSelf, node);
    }
    if (instance != nullptr && !instance->type->libraryBase.isNone())
        return callUnknown(
            unsupportedAt(node.span, fmt::format("`{}` has no `__call__` or `forward` of its own, and an "
                                                 "inherited one is not supported",
                                                 callable.typeName())),
            arguments, node);
    return attempt(node.span, valuesOf(arguments), [&]() -> Object {
        throw PythonError("TypeError", "'{}' object is not callable", callable.typeName());
    });
}

Object Evaluator::callLibrary(const std::string& name, const Arguments& given, const Node& node) {
    const Spelt spelt = findOperation(name);
    if (!spelt) {
        const bool isOperator = name.starts_with("operator.");
        return callUnknown(unsupportedAt(node.span, isOperator ? "this operator is not supported"
                                                               : fmt::format("calling `{}` is not supported", name)),
                           given, node);
    }
    const bool constructs = spelt.spelling->form == Form::Transform;
    Object result = attempt(node.span, valuesOf(given), [&]() -> Object {
        Arguments arguments = given;
        if (!onlyHandlesObjects(*spelt.operation, valuesOf(given)))
            for (Argument& argument : arguments)
                argument.value = mapLeaves(argument.value, [&](const Object& leaf) { return recorder_.current(leaf); });
        if (std::optional<Unknown> unknown = blameArguments(*spelt.operation, valuesOf(arguments))) {
            unknown->isRandomTransform = constructs && spelt.operation->draw;
            return wrap(*unknown);
        }
        refuseLazyArguments(name, arguments);
        const Site site = node.text.empty() ? Site{node.span} : Site{node.span, calleeSpan(node, spelt.spelling->form)};
        Call call(spelt, arguments, site, std::string(node.text), *this);
        if (!constructs)
            return perform(call);
        if (spelt.operation->construct)
            spelt.operation->construct(call);
        Object transform = TransformRef(std::make_shared<Transform>(Transform{spelt, std::move(call)}));
        if (spelt.operation->title == "Compose")
            lastPipeline_ = transform;
        return transform;
    });
    if (asUnknown(result) == nullptr)
        return result;
    randomness_->noteSkipped(name, node.span.line);
    return constructs || spelt.operation->effect.motion == Motion::Loads ? mattering(result) : result;
}

Object Evaluator::callTransform(const Transform& transform, const Arguments& arguments) {
    const Call& construction = transform.construction;
    const Scoped deeper(calls_, calls_ + 1);
    return attempt(construction.site().whole, valuesOf(arguments), [&]() -> Object {
        const Object inputs =
            mapLeaves(Object::tuple(valuesOf(arguments)), [&](const Object& leaf) { return recorder_.current(leaf); });
        // v2 lets a label that we do not know pass, as it would any other.
        const std::optional<Unknown> unknown = blame({inputs});
        bool stops = false;
        forEachLeaf(inputs, [&](const Object& leaf) {
            stops = stops || (asUnknown(leaf) != nullptr && asUnknown(leaf)->matters);
        });
        if (unknown && (stops || unknown->stages.empty()) && !transform.spelt.operation->takesAllInputs) {
            if (transform.spelt.operation->draw)
                randomness_->noteSkipped("torch.rand", construction.site().whole.line);
            return mattering(wrap(*unknown));
        }
        return applyTransform(transform, *inputs.items());
    });
}

Object Evaluator::callUnknown(const Unknown& callee, const Arguments& arguments, const Node& node) {
    const std::vector<Object> values = valuesOf(arguments);
    const bool isWrittenCall = node.is(Kind::Call);
    const bool setsDefault =
        callee.libraryName == "torch.set_default_dtype" || callee.libraryName == "torch.set_default_tensor_type";
    if (setsDefault && !mentions(node.text, "float32") && !mentions(node.text, "FloatTensor"))
        throw Halt(Problem::Cause::Unsupported, node.span, "another default dtype than float32 is not supported");
    const auto takesTransform = [&](const Argument& argument) {
        return argument.keyword.ends_with("transform") ||
               (argument.value.is<TransformRef>() && suggestsDataset(node[0].text, loaderBinding_.filling));
    };
    if (isWrittenCall && (suggestsConsumer(node[0].text) || std::ranges::any_of(arguments, takesTransform))) {
        for (const Object& value : values)
            (value.is<TransformRef>() && frame_->scope == globals_ ? outcomes_ : consumed_).push_back(value);
        return wrap(unsupportedAt(node[0].span, fmt::format("`{}` is not supported", node[0].text)));
    }
    Unknown result = blame(values, callee).value();
    if (callee.libraryName.starts_with("torchvision.transforms") && callee.libraryName.contains("Rand"))
        result.isRandomTransform = true;
    else if (callee.isRandomTransform || !callee.libraryName.empty())
        randomness_->noteSkipped(callee.isRandomTransform ? "torch.rand" : callee.libraryName, node.span.line);
    // What comes out of an unknown loader, such as `imageio.imread`, is an image too.
    const std::string_view action = isWrittenCall ? std::string_view(node[0].name) : "";
    result.matters = result.matters || action == "imread" || action == "dcmread" || action == "imdecode";
    return wrap(result);
}

void Evaluator::tagLoaded(const Object& loaded) {
    const Source source = std::exchange(loading_, Source::File);
    forEachLeaf(loaded, [&](const Object& leaf) {
        if (const auto* array = leaf.get<ArrayRef>())
            inputs_->describe((*array)->value, source);
    });
}

Step Evaluator::stepAt(const Call& call) const {
    Step step = stepOf(call);
    step.application = application_;
    return step;
}

Object Evaluator::perform(Call& call) {
    const Operation& operation = call.operation();
    if (operation.takesAllInputs && !call.drawnText.empty())
        recorder_.noteDraw(fmt::format("{}: {}", call.name(), call.drawnText));
    Object result = attempt(call.site().whole, call.arguments(),
                            [&] { return call.effect.isSkipped ? call.first() : operation.run(call); });
    spend(result.items() != nullptr ? std::ssize(*result.items()) : 1);
    if (operation.takesAllInputs || onlyHandlesObjects(operation, call.arguments()))
        return keep(result);
    if (const Unknown* unknown = asUnknown(result)) {
        Unknown failed = *unknown;
        if (failed.problem.step.operation == nullptr)
            failed.problem.step = stepAt(call);
        return wrap(failed);
    }
    if (operation.effect.motion == Motion::Loads)
        tagLoaded(result);
    measuresValues_ =
        measuresValues_ || (operation.effect.motion == Motion::Measures && call.first().value() != nullptr);
    if (!call.drawnText.empty() && call.spelling().form != Form::Transform)
        recorder_.noteDraw(fmt::format("{} gave {}", call.code(), std::exchange(call.drawnText, "")));
    bool hasArray = false;
    forEachLeaf(result, [&](const Object& leaf) { hasArray = hasArray || leaf.value() != nullptr; });
    return keep(hasArray ? recorder_.record(stepAt(call), result, call.wroteInPlace()) : result);
}

} // namespace rangelens
