#include "core/program/evaluator/result_finder.h"

#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <set>

namespace rangelens {
namespace {

bool isDataset(const Object& object) {
    const auto* instance = foreignAs<Instance>(object);
    const UserClass* type = instance != nullptr ? instance->type.get() : foreignAs<UserClass>(object);
    return type != nullptr && type->members->find("__getitem__") != nullptr;
}

bool isDefinition(const Object& object) {
    const auto* function = foreignAs<UserFunction>(object);
    return foreignAs<UserClass>(object) != nullptr || (function != nullptr && !function->node->name.empty());
}

bool isStep(const Object& object) {
    if (const Unknown* unknown = asUnknown(object))
        return unknown->stages.empty() && unknown->problem.cause != Problem::Cause::File;
    if (const auto* symbol = object.get<Symbol>())
        return findOperation(symbol->name) && findOperation(symbol->name).operation->effect.motion != Motion::None;
    return object.isCallable();
}

bool isCertainStep(const Object& object) {
    return isStep(object) && (asUnknown(object) == nullptr || asUnknown(object)->matters);
}

bool isListOfSteps(const Object& object) {
    const auto* items = object.items();
    return items != nullptr && std::ranges::all_of(*items, isStep) && std::ranges::any_of(*items, isCertainStep);
}

/// Whether the code calls `name` or `self.name`, or goes through it as through a list of steps.
bool isCalledIn(const Node& node, const std::string& name) {
    if ((node.is(Node::Kind::Call) && node[0].name == name) ||
        (node.is(Node::Kind::For) && node[1].name == name && name.contains("transform")))
        return true;
    return std::ranges::any_of(node.children, [&](const Node& child) { return isCalledIn(child, name); });
}

/// As opposed to one that comes of how RangeLens called a function.
bool isOwnException(const Unknown& unknown) {
    return unknown.problem.cause == Problem::Cause::Raises && unknown.problem.type != "TypeError";
}

} // namespace

std::optional<Object> ResultFinder::entryArgument(const Node& parameter, bool hasDefault, bool isFirst,
                                                  bool takesImage) {
    const std::string& name = parameter.name;
    if (std::optional<Object> given = evaluator_->setting(name))
        return given;
    const Source source = suggestsMask(name) && hasMask_ ? Source::Mask : Source::File;
    // Each file has one path. Further parameters stand for further files.
    if (!hasDefault && suggestsPath(name) && (hasMask_ || !suggestsMask(name)) &&
        pathsGiven_.try_emplace(source, name).first->second == name)
        return evaluator_->pathOf(source);
    if (takesImage && (isFirst ? !hasDefault || suggestsPixels(name) : source == Source::Mask))
        return evaluator_->openFile(source);
    if (hasDefault && parameter[0].text == "None" && isCalledIn(*root_, name))
        unchecked_.push_back({"code", fmt::format("`{0}` is None unless it is given, so the code ran without it. Paste "
                                                  "the call that gives it, or set `{0}`.",
                                                  name)});
    return hasDefault ? std::nullopt : std::optional(wrap(undefinedAt(parameter.span, name)));
}

/// Calls a function that the program never calls itself, with the files and the settings as its arguments.
Object ResultFinder::callEntry(const Object& callable, bool takesImage) {
    const auto* method = foreignAs<BoundMethod>(callable);
    const auto* function = foreignAs<UserFunction>(method != nullptr ? method->function : callable);
    if (function == nullptr)
        return evaluator_->invoke(callable, {evaluator_->openFile(Source::File)});
    Arguments arguments;
    const std::size_t first = method != nullptr ? 1 : 0;
    for (std::size_t i = first; i < function->parameters().size(); ++i) {
        const Node& parameter = function->parameters()[i];
        if (parameter.is(Node::Kind::Starred) && i == first && takesImage)
            arguments.push_back({evaluator_->openFile(Source::File)});
        if (!parameter.is(Node::Kind::Keyword))
            continue;
        // A decorator's wrapper may have other names for its parameters.
        const bool goesByPlace = !function->replacement.isNone() && arguments.size() == i - first;
        if (auto value = entryArgument(parameter, function->defaults[i].has_value(), i == first, takesImage))
            arguments.push_back({*value, goesByPlace ? "" : parameter.name});
    }
    return evaluator_->callWith(callable, arguments, Node{.span = function->node->span});
}

Object ResultFinder::realiseInstance(const Object& instance, int depth) {
    const Instance& fields = *foreignAs<Instance>(instance);
    const Object* method = isDataset(instance) ? fields.type->members->find("__getitem__") : fields.callMethod();
    if (method == nullptr)
        return {};
    return realise(callEntry(ForeignRef(std::make_shared<BoundMethod>(*method, instance)), !isDataset(instance)),
                   depth + 1);
}

Object ResultFinder::realiseClass(const Object& type, int depth) {
    pathsGiven_.clear();
    const Object instance = evaluator_->newInstance(std::static_pointer_cast<UserClass>(*type.get<ForeignRef>()));
    const Instance& fields = *foreignAs<Instance>(instance);
    if (const Object* constructor = fields.type->members->find("__init__")) {
        Object outcome = callEntry(ForeignRef(std::make_shared<BoundMethod>(*constructor, instance)), false);
        if (asUnknown(outcome) != nullptr && asUnknown(outcome)->matters)
            return outcome;
    }
    return realiseInstance(instance, depth);
}

Object ResultFinder::realise(const Object& outcome, int depth) {
    constexpr int mostIndirections = 4;
    if (depth > mostIndirections)
        return outcome;
    if (foreignAs<UserClass>(outcome) != nullptr)
        return realiseClass(outcome, depth);
    if (foreignAs<Instance>(outcome) != nullptr)
        return realiseInstance(outcome, depth);
    if (const auto* function = foreignAs<UserFunction>(outcome)) {
        const std::string first = function->parameters().empty() ? "" : function->parameters().front().name;
        if (first != "self")
            return realise(callEntry(outcome, function->node->name.empty() || suggestsPixels(first)), depth + 1);
        const Object& self = evaluator_->bareSelf();
        const Scope& methods = *foreignAs<Instance>(self)->type->members;
        if (const Object* constructor = methods.find("__init__"))
            callEntry(ForeignRef(std::make_shared<BoundMethod>(*constructor, self)), false);
        if (isDataset(self) || self.isCallable() || function->node->name == "__init__")
            return realiseInstance(self, depth);
        return realise(callEntry(ForeignRef(std::make_shared<BoundMethod>(outcome, self)), true), depth + 1);
    }
    if (const auto* dict = outcome.get<DictRef>(); dict != nullptr && !(*dict)->entries.empty()) {
        const auto& entries = (*dict)->entries;
        if (std::ranges::all_of(entries,
                                [](auto& entry) { return isCertainStep(entry.second) || isListOfSteps(entry.second); }))
            return realise(entries.back().second, depth + 1);
    }
    if (!isListOfSteps(outcome) && !isCertainStep(outcome))
        return outcome;
    Object image = evaluator_->openFile(Source::File);
    for (const Object& step : outcome.items() != nullptr ? *outcome.items() : std::vector{outcome})
        image = evaluator_->invoke(step, {image});
    return image;
}

std::vector<Object> ResultFinder::imagesOf(const Object& outcome) {
    std::vector<Object> images;
    std::vector<Object> others;
    std::vector<Object> problems;
    const std::size_t uncheckedBefore = unchecked_.size();
    const Object realised = realise(outcome, 0);
    forEachLeaf(evaluator_->takeRaised().value_or(realised), [&](const Object& stale) {
        const Object leaf = evaluator_->recorder().current(stale, true);
        if (asUnknown(leaf) != nullptr && (asUnknown(leaf)->matters || isOwnException(*asUnknown(leaf))))
            problems.push_back(leaf);
        else if (leaf.value() != nullptr && leaf.value()->meaning.source != Source::None)
            (leaf.value()->ndim() >= 2 ? images : others).push_back(leaf);
    });
    if (problems.empty() && images.empty() && others.empty())
        unchecked_.resize(uncheckedBefore);
    if (problems.empty())
        return images.empty() ? others : images;
    problems.append_range(images);
    return {wrap(blame(problems).value())};
}

std::vector<Object> ResultFinder::find(const std::vector<Object>& outcomes, bool mayLookElsewhere) {
    if (const std::optional<Object> error = evaluator_->takeRaised())
        return {*error};
    if (!outcomes.empty())
        if (const Object last = evaluator_->recorder().current(outcomes.back()); last.value() != nullptr)
            return {last};
    // A helper function that is defined after a dataset belongs to it, and is not the result.
    const auto dataset = std::find_if(outcomes.rbegin(), outcomes.rend(), isDataset);
    const bool datasetWins = dataset != outcomes.rend() && std::all_of(outcomes.rbegin(), dataset, isDefinition);
    for (auto outcome = datasetWins ? dataset : outcomes.rbegin(); outcome != outcomes.rend(); ++outcome)
        if (std::vector<Object> images = imagesOf(*outcome); !images.empty())
            return images;
    if (mayLookElsewhere && !evaluator_->lastPipeline().isNone())
        if (std::vector<Object> images = imagesOf(evaluator_->lastPipeline()); !images.empty())
            return images;
    if (outcomes.empty())
        return {evaluator_->openFile(Source::File, true)};
    const std::optional<Unknown> reason = blame({outcomes.back()});
    return {wrap(blame({evaluator_->openFile(Source::File, true)},
                       reason.value_or(unsupportedAt({}, "the code gives no image; end it with a transform, or with an "
                                                         "image made from Image.open(path)")))
                     .value())};
}

void ResultFinder::describe(Trace& trace) const {
    std::vector<std::pair<std::string, const Transform*>> named;
    const auto consider = [&](const std::string& name, const Object& value) {
        if (const auto* transform = value.get<TransformRef>();
            transform != nullptr && (*transform)->spelt.operation->takesAllInputs)
            named.emplace_back(name, transform->get());
    };
    const Scope& attributes = *foreignAs<Instance>(evaluator_->bareSelf())->attributes;
    for (const Scope* scope : {&std::as_const(evaluator_->globals()), &attributes}) {
        for (const auto& [variable, value] : scope->variables) {
            const std::string name = (scope == &attributes ? "self." : "") + variable;
            consider(name, value);
            if (const auto* dict = value.get<DictRef>())
                for (const auto& [key, item] : (*dict)->entries)
                    consider(name + '[' + key.repr() + ']', item);
        }
    }
    std::set<const Transform*> parts;
    for (const auto& entry : named)
        forEachLeaf(Object::tuple(entry.second->construction.arguments()), [&](const Object& leaf) {
            if (const auto* part = leaf.get<TransformRef>())
                parts.insert(part->get());
        });
    std::ranges::stable_sort(named, [](auto& left, auto& right) {
        return left.second->construction.site().whole.begin < right.second->construction.site().whole.begin;
    });
    for (const auto& [name, transform] : named) {
        if (!parts.insert(transform).second)
            continue;
        trace.pipelines.push_back(name);
        if (!evaluator_->wasApplied(*transform))
            trace.unusedPipelines.push_back(name);
    }
    if (trace.pipelines.size() < 2)
        trace.pipelines.clear();
    trace.unchecked = unchecked_;
}

} // namespace rangelens
