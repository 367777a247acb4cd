#include "core/program/evaluator/evaluator.h"

#include "core/ops/loaders/default_loader.h"
#include "core/ops/randomness.h"
#include "core/program/syntax/halt.h"

#include <algorithm>

namespace rangelens {
namespace {

std::string withoutSpaces(std::string_view text) {
    std::string packed(text);
    std::erase_if(packed,
                  [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; });
    std::ranges::replace(packed, '"', '\'');
    return packed;
}

void markAsUnwritten(Node& node) {
    node.span = {};
    std::ranges::for_each(node.children, markAsUnwritten);
}

} // namespace

Evaluator::Evaluator(const Program& program, const Inputs& inputs, std::stop_token stop, LoaderBinding::Claims claims)
    : program_(&program),
      inputs_(&inputs),
      stop_(std::move(stop)),
      loaderBinding_(inputs, std::move(claims)),
      randomness_(std::make_unique<Randomness>(program.seed)),
      globals_(newScope(nullptr)) {
    auto type = std::make_shared<UserClass>();
    type->name = "self";
    type->members = newScope(nullptr);
    bareSelf_ = newInstance(std::move(type));
}

Evaluator::~Evaluator() {
    for (const Object& container : containers_) {
        if (const auto* sequence = container.get<SequenceRef>())
            (*sequence)->items.clear();
        else if (auto* instance = foreignAs<Instance>(container))
            instance->doubt = {};
        else
            (*container.get<DictRef>())->entries.clear();
    }
}

Evaluator::Descent::Descent(Evaluator& evaluator, const Node& node)
    : evaluator_(&evaluator), outerNode_(evaluator.node_) {
    if (node.span.isWritten())
        evaluator.node_ = &node;
    evaluator.spend(1);
    if (evaluator.depth_ > 5 * maxNesting || evaluator.calls_ > maxNesting)
        throw Halt(
            Problem::Cause::Limit, evaluator.node_ != nullptr ? evaluator.node_->span : Span{},
            fmt::format("calls are nested more than {} deep; check for a function that calls itself", maxNesting));
    ++evaluator.depth_;
}

Evaluator::Descent::~Descent() {
    --evaluator_->depth_;
    evaluator_->node_ = outerNode_;
}

void Evaluator::spend(Index steps) {
    steps_ += steps;
    if (steps_ > maxSteps || stop_.stop_requested())
        throw Halt(Problem::Cause::Limit, node_ != nullptr ? node_->span : Span{},
                   "the program takes more than a million steps; check for an endless loop");
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    if (program_->timeLimit > 0 && elapsed.count() > program_->timeLimit)
        throw Halt(Problem::Cause::Limit, node_ != nullptr ? node_->span : Span{},
                   fmt::format("the program takes more than {} s; check for an endless loop, or raise --time-limit",
                               program_->timeLimit));
}

Scope* Evaluator::newScope(Scope* outer) {
    return &scopes_.emplace_back(Scope{.outer = outer});
}

Object Evaluator::keep(Object container) {
    if (container.is<SequenceRef>() || container.is<DictRef>())
        containers_.push_back(container);
    return container;
}

Object Evaluator::attempt(Span span, const std::vector<Object>& inputs, const std::function<Object()>& body) {
    try {
        return body();
    } catch (const std::exception&) {
        Unknown unknown = unknownFromCaught(span);
        Unknown failure = blame(inputs, unknown).value();
        // An exception that comes of an unknown is not Python's.
        if (failure.problem.cause == Problem::Cause::Raises && failure.stages.empty() && !inputs.empty())
            failure.problem = blame(inputs).value_or(failure).problem;
        Object result = wrap(failure);
        if (failure.problem.cause == Problem::Cause::Raises && !raised_)
            raised_ = result;
        return result;
    }
}

std::vector<Object> Evaluator::run(const Node& root) {
    root_ = &root;
    Frame frame{globals_};
    const Scoped inside(frame_, &frame);
    if (const Flow flow = execute(root); flow == Flow::Return || flow == Flow::Abandoned)
        outcomes_.push_back(frame.returned);
    outcomes_.insert(outcomes_.begin(), consumed_.begin(), consumed_.end());
    return outcomes_;
}

Object Evaluator::evaluateText(const std::string& label, const std::string& code) {
    try {
        SyntaxTree& tree = outsideTrees_.emplace_back(parse(code));
        if (tree.root.children.size() != 1 || tree.root[0].kind > Kind::Function)
            throw Halt(Problem::Cause::Syntax, {}, "a single Python expression is needed");
        markAsUnwritten(tree.root);
    } catch (const Halt& halt) {
        throw Halt(halt.problem.cause, {}, fmt::format("{}: {}", label, halt.problem.message));
    }
    Frame frame{newScope(globals_)};
    const Scoped inside(frame_, &frame);
    return evaluate(outsideTrees_.back().root[0]);
}

std::optional<Object> Evaluator::setting(std::string_view name) {
    if (program_->settings.empty())
        return std::nullopt;
    const std::string key = withoutSpaces(name);
    if (const auto known = settings_.find(key); known != settings_.end())
        return known->second;
    const auto given = std::find_if(program_->settings.rbegin(), program_->settings.rend(),
                                    [&](const auto& entry) { return withoutSpaces(entry.first) == key; });
    if (given == program_->settings.rend())
        return std::nullopt;
    settings_[key] = wrap(undefinedAt({}, key));
    Object value = evaluateText("the value of " + key, given->second);
    // A shell takes the quotes off `--set mode='train'`.
    const Unknown* unknown = asUnknown(value);
    if (unknown != nullptr && unknown->problem.name == given->second && !unknown->problem.name.contains('.'))
        value = given->second;
    return settings_[key] = value;
}

Object Evaluator::pathOf(Source source) const {
    return (source == Source::Mask && inputs_->mask ? inputs_->mask : inputs_->file)->name();
}

const InputFile& Evaluator::file() {
    return loading_ == Source::Mask ? *inputs_->mask : *inputs_->file;
}

Randomness& Evaluator::randomness() {
    return *randomness_;
}

Object Evaluator::openFile(Source source, bool onlyToShow) {
    loading_ = inputs_->mask ? source : Source::File;
    if (!onlyToShow)
        loaderBinding_.claimByName(loading_);
    return mattering(attempt({}, {}, [&] {
        const std::string entry = loading_ == Source::File ? inputs_->entry : "";
        const DefaultLoader loader = defaultLoaderFor(file(), entry);
        const Operation* operation = findOperation(loader.operation).operation;
        Value value = file().value(entry);
        value.block = std::make_shared<const MemoryBlock>();
        std::string code = loader.code;
        if (loading_ == Source::Mask)
            code.replace(code.find("path"), 0, "mask_");
        const Object opened = std::move(value);
        tagLoaded(opened);
        return recorder_.record(
            {.operation = operation, .title = operation->title, .code = code, .effect = operation->effect}, opened,
            false);
    }));
}

} // namespace rangelens
