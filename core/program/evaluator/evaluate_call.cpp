#include "core/ops/randomness.h"
#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/skipped_calls.h"
#include "core/program/evaluator/step_of.h"
#include "core/program/evaluator/wording.h"
#include "core/program/syntax/halt.h"

#include <algorithm>
#include <ranges>

namespace rangelens {
namespace {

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

std::string doubtedDrawText(int line) {
    return fmt::format(" (Python's seed gives another draw if line {}, which was skipped, draws too)", line);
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

namespace {

bool isDeviceArgument(const Node& callee, const Node& argument) {
    if (argument.is(Node::Kind::Keyword))
        return argument.name == "device" || argument.name == "map_location";
    return callee.is(Node::Kind::Attribute) && (callee.name == "to" || callee.name == "cuda") &&
           suggestsDevice(argument.text);
}

} // namespace

std::optional<Object> Evaluator::evaluateArguments(const Node& node, const Object& callee, Arguments& arguments) {
    const Spelt spelt = callee.is<Symbol>() ? findOperation(callee.get<Symbol>()->name) : Spelt{};
    const bool isLoader = spelt && spelt.operation->effect.motion == Motion::Loads;
    std::optional<Object> unknown;
    for (const Node& child : node.children | std::views::drop(1)) {
        if (child.is(Kind::Starred) || child.is(Kind::DoubleStarred)) {
            std::optional<Object> failure = spreadArgument(child, arguments);
            unknown = unknown.or_else([&] { return std::move(failure); });
            continue;
        }
        const bool byKeyword = child.is(Kind::Keyword);
        const Node& written = byKeyword ? child[0] : child;
        const bool namesImage = byKeyword && (suggestsMask(child.name) || suggestsImage(child.name));
        const std::optional<Unknown> skippedBefore = skipped_;
        Object value = evaluateInto(namesImage ? child.name : loaderBinding_.filling, written);
        // Any device gives the same values, and any path that cannot be worked out stands for a chosen file.
        const bool isDevice = isDeviceArgument(node[0], child);
        const bool isExcused = asUnknown(value) != nullptr && !raised_ && (isDevice || (isLoader && arguments.empty()));
        if (isExcused)
            skipped_ = skippedBefore;
        arguments.push_back({isExcused && isDevice ? Symbol{"torch.device"} : value,
                             byKeyword ? child.name : "",
                             {{}, byKeyword, child.span, written.span}});
    }
    return unknown;
}

Object Evaluator::evaluateCall(const Node& node) {
    if (node[0].is(Kind::Name) && node[0].name == "super")
        return superObject(node);
    const Object callee = evaluate(node[0]);
    const bool measuredBefore = measuresValues_;
    Arguments arguments;
    const std::optional<Object> unspread = evaluateArguments(node, callee, arguments);
    if (raised_)
        return *raised_;
    if (unspread) {
        arguments.push_back({*unspread});
        Unknown result = blame(valuesOf(arguments), blame({*unspread, callee})).value();
        const Spelt spelt = callee.is<Symbol>() ? findOperation(callee.get<Symbol>()->name) : Spelt{};
        result.matters = result.matters || (spelt && spelt.spelling->form == Form::Transform);
        spoilUnrunCall(callee, arguments, result, node);
        return wrap(result);
    }
    if (const Unknown* unknown = asUnknown(callee); unknown != nullptr && isConsumer(*unknown, arguments, node))
        measuresValues_ = measuredBefore;
    const Scoped applying(application_, callee.is<TransformRef>() ? node.span : application_);
    return callWith(callee, arguments, node);
}

Object Evaluator::opaqueViewOf(const Call& call, std::string message) {
    Unknown view = unsupportedAt(call.site().whole, std::move(message));
    view.aliases = {call.first()};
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
    if (raised_)
        return *raised_;
    const Descent descent(*this, node);
    if (const Object current = recorder_.current(callable); callable.is<TransformRef>() && !current.is<TransformRef>())
        return callWith(current, arguments, node);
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

Object Evaluator::runLibrary(const Spelt& spelt, const Arguments& given, const Node& node) {
    const bool constructs = spelt.spelling->form == Form::Transform;
    Arguments arguments = given;
    if (!onlyHandlesObjects(*spelt.operation, valuesOf(given)))
        for (Argument& argument : arguments)
            argument.value = mapLeaves(argument.value, [&](const Object& leaf) { return recorder_.current(leaf); });
    if (std::optional<Unknown> unknown = blameArguments(*spelt.operation, valuesOf(arguments))) {
        unknown->isRandomTransform = constructs && spelt.operation->draw;
        return wrap(*unknown);
    }
    refuseLazyArguments(spelt.spelling->name, arguments);
    const Site site = node.text.empty() ? Site{node.span} : Site{node.span, calleeSpan(node, spelt.spelling->form)};
    Call call(spelt, arguments, site, std::string(node.text), *this);
    if (!constructs)
        return perform(call);
    if (spelt.operation->construct)
        spelt.operation->construct(call);
    Object transform = TransformRef(std::make_shared<Transform>(Transform{spelt, std::move(call)}));
    if (spelt.operation == findOperation("torchvision.transforms.Compose").operation)
        lastPipeline_ = transform;
    return transform;
}

Object Evaluator::load(const Spelt& loader, Arguments arguments, const Node& node) {
    const auto file = std::ranges::find_if(arguments, [&](const Argument& argument) {
        return argument.keyword.empty() || argument.keyword == loader.operation->parameters.front().name;
    });
    if (file == arguments.end())
        return runLibrary(loader, arguments, node);
    const Object path = std::exchange(file->value, None{});
    if (path.value() != nullptr || path.items() != nullptr || path.isNumber() || path.isNone())
        throw Unsupported("a loader needs a path here, not {}", path.typeName());
    const Source source = loaderBinding_.bind(path, textOf(*file, node), node.span);
    const bool isStandIn = loaderBinding_.fileNamedBy(path) == Source::None;
    loading_ = source;
    const std::string_view format = this->file().format();
    Object loaded = runLibrary(loader, arguments, node);
    if (isStandIn && (raised_ || loaded.isNone()) &&
        (loaded.isNone() || asUnknown(loaded)->problem.message.contains("cannot read"))) {
        raised_.reset();
        loaderBinding_.release(source);
        throw NoFile("`{}` cannot read the chosen {} file, so this must be another file. Choose that one, or give its "
                     "content with --set",
                     loader.operation->title, format);
    }
    ++loads_;
    loadsByStandIn_ += isStandIn ? 1 : 0;
    if (loaded.value() != nullptr && loaded.value()->kind == rangelens::Kind::Pil)
        openImages_.noteOpened(*loaded.value(), format, identityOf(path));
    return loaded;
}

Object Evaluator::callLibrary(const std::string& name, const Arguments& given, const Node& node) {
    const Spelt spelt = findOperation(name);
    if (!spelt) {
        const bool isOperator = name.starts_with("operator.");
        Unknown callee = unsupportedAt(node.span, isOperator ? "this operator is not supported"
                                                             : fmt::format("calling `{}` is not supported", name));
        callee.libraryName = callee.origin = name;
        return callUnknown(callee, given, node);
    }
    const bool loads = spelt.operation->effect.motion == Motion::Loads;
    const bool changesContainer =
        !given.empty() && (given.front().value.is<DictRef>() || given.front().value.items() != nullptr) &&
        ((!name.ends_with('_') && name != "operator.add" && changesItsObject(name.substr(name.rfind('.') + 1))) ||
         name == "operator.store" || name == "operator.delitem" || name == "operator.iadd");
    if (changesContainer && (name.starts_with("operator.") || spelt.spelling->form == Form::Method))
        spoilWaitingIterators(node);
    Object result = attempt(node.span, loads ? std::vector<Object>{} : valuesOf(given),
                            [&] { return loads ? load(spelt, given, node) : runLibrary(spelt, given, node); });
    const Unknown* unknown = asUnknown(result);
    if (unknown == nullptr || raised_ || spelt.spelling->name == "PIL.Image.Image.load")
        return result;
    if (!loads)
        spoilLibraryCall(name, given, *unknown, node);
    return spelt.spelling->form == Form::Transform || loads ? mattering(result) : result;
}

Object Evaluator::callTransform(const Transform& transform, const Arguments& arguments) {
    const Call& construction = transform.construction;
    const Scoped deeper(calls_, calls_ + 1);
    const Node place{.span = construction.site().whole};
    applied_.insert(place.span.begin);
    return attempt(place.span, valuesOf(arguments), [&]() -> Object {
        if (std::ranges::any_of(arguments, [](const Argument& argument) { return !argument.keyword.empty(); }))
            throw Unsupported("calling a transform with keywords is not supported; give it the image alone");
        // A container hands its steps the very list or dict that it got, and they may change it.
        if (transform.spelt.operation->takesAllInputs)
            return applyTransform(transform, valuesOf(arguments));
        const Object inputs =
            mapLeaves(Object::tuple(valuesOf(arguments)), [&](const Object& leaf) { return recorder_.current(leaf); });
        // v2 lets a label that we do not know pass. One before the first plain tensor might take its place as the
        // image.
        const std::optional<Unknown> unknown = blame({inputs});
        bool stops = false;
        bool followsUnknown = false;
        bool hasImage = false;
        forEachLeaf(inputs, [&](const Object& leaf) {
            const Value* value = leaf.value();
            const bool isPlainTensor =
                value != nullptr && value->kind == rangelens::Kind::Tensor && value->tensorType == TensorType::Plain;
            stops = stops || (asUnknown(leaf) != nullptr && asUnknown(leaf)->matters) ||
                    (isPlainTensor && followsUnknown && !hasImage);
            followsUnknown = followsUnknown || asUnknown(leaf) != nullptr;
            hasImage = hasImage || value != nullptr;
        });
        if (unknown && (stops || unknown->stages.empty())) {
            spoilUnrunTransform(transform, arguments, *unknown, place);
            return mattering(wrap(*unknown));
        }
        return applyTransform(transform, *inputs.items());
    });
}

/// What is handed to a consumer is a result of the preprocessing, and what it returns is not. Where only its name says
/// so, it may still change what it gets, and code that uses that afterwards stops.
bool Evaluator::isConsumer(const Unknown& callee, const Arguments& arguments, const Node& node) const {
    if (callee.onlyLooks)
        return true;
    if (!node.is(Kind::Call) || callee.isOfImage || (!callee.libraryName.empty() && !mayDraw(callee.libraryName)))
        return false;
    return suggestsConsumer(node[0].text) || std::ranges::any_of(arguments, [&](const Argument& argument) {
               return argument.keyword.ends_with("transform") ||
                      (argument.value.is<TransformRef>() && suggestsDataset(node[0].text, loaderBinding_.filling));
           });
}

Object Evaluator::callUnknown(const Unknown& callee, const Arguments& arguments, const Node& node) {
    const std::vector<Object> values = valuesOf(arguments);
    if (callee.libraryName == "builtins.exec" || (givesVariables(callee.origin) && changesItsObject(callee.member)))
        throw Halt(Problem::Cause::Unsupported, node.span, "this can change any variable, and is not supported");
    const bool consumes = isConsumer(callee, arguments, node);
    Unknown result = consumes ? Unknown(callee.problem) : blame(values, callee).value();
    result.isOfConsumer = consumes;
    result.identity = callee.identity;
    if (callee.libraryName == "torch.set_default_dtype" && values.size() == 1 &&
        values.front().isSymbol("torch.float32"))
        return None{};
    spoilUnknownCall(callee, arguments, result, node);
    for (const Object& value : values) {
        if (consumes)
            (value.is<TransformRef>() && frame_->scope == globals_ ? outcomes_ : consumed_).push_back(value);
        if (callee.libraryName != "builtins.print")
            openImages_.noteRead(value);
    }
    for (const Object& owner : callee.aliases)
        openImages_.noteRead(owner);
    result.origin = callee.origin;
    result.onlyLooks = callee.onlyLooks;
    result.isRandomTransform =
        callee.libraryName.starts_with("torchvision.transforms") && !callee.libraryName.contains(".functional.");
    if (keepsFile(callee.libraryName) && !values.empty())
        result.namedFile = loaderBinding_.fileNamedBy(values.front());
    // What comes out of an unknown loader, such as `imageio.imread`, is an image too.
    const std::string_view action = node.is(Kind::Call) ? std::string_view(node[0].name) : "";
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
    if (const int line = randomness_->doubtOfLatestDraw(); line > 0 && !step.drawn.empty())
        step.drawn += doubtedDrawText(line);
    return step;
}

Object Evaluator::perform(Call& call) {
    const Operation& operation = call.operation();
    if (operation.takesAllInputs && !call.drawnText.empty())
        recorder_.noteDraw(fmt::format("{}: {}", call.name(), call.drawnText));
    if (asUnknown(settingInDoubt_) != nullptr && operation.effect.motion > Motion::Loads)
        if (const Unknown doubt = blame(call.arguments(), *asUnknown(settingInDoubt_)).value(); !doubt.stages.empty())
            return wrap(doubt);
    Object result = attempt(call.site().whole, call.arguments(), [&] {
        openImages_.check(call);
        Object given = call.effect.isSkipped ? call.first() : operation.run(call);
        call.requireAllRead();
        return given;
    });
    spend(result.items() != nullptr ? std::ssize(*result.items()) : 1);
    if (operation.takesAllInputs || onlyHandlesObjects(operation, call.arguments()))
        return keep(result);
    if (const Unknown* unknown = asUnknown(result)) {
        Unknown failed = *unknown;
        if (failed.problem.step.operation == nullptr)
            failed.problem.step = stepAt(call);
        return raised_ ? raised_.emplace(wrap(failed)) : wrap(failed);
    }
    return recordResult(call, result);
}

Object Evaluator::recordResult(Call& call, const Object& result) {
    const Operation& operation = call.operation();
    if (operation.effect.motion == Motion::Loads)
        tagLoaded(result);
    measuresValues_ =
        measuresValues_ || (operation.effect.motion == Motion::Measures && call.first().value() != nullptr);
    if (!call.drawnText.empty() && call.spelling().form != Form::Transform)
        recorder_.noteDraw(
            fmt::format("{} gave {}", call.code(), std::exchange(call.drawnText, "")) +
            (randomness_->doubtOfLatestDraw() > 0 ? doubtedDrawText(randomness_->doubtOfLatestDraw()) : ""));
    if (call.replacesInput)
        recorder_.spoil(
            call.first(),
            unsupportedAt(call.site().whole,
                          "this changes a PIL image that has another name too, which is not supported; copy it first"));
    bool hasArray = false;
    forEachLeaf(result, [&](const Object& leaf) { hasArray = hasArray || leaf.value() != nullptr; });
    return keep(hasArray ? recorder_.record(stepAt(call), result, call.wroteInPlace()) : result);
}

} // namespace rangelens
