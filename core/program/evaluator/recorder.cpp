#include "core/program/evaluator/recorder.h"

#include "core/array/rearrange.h"
#include "core/ops/effort.h"
#include "core/program/evaluator/step_of.h"
#include "core/program/syntax/halt.h"

#include <algorithm>
#include <numeric>

namespace rangelens {
namespace {

Index memorySpan(const Layout& layout) {
    Index end = layout.offset + 1;
    for (int axis = 0; axis < layout.ndim(); ++axis)
        end += std::max<Index>((layout.shape[axis] - 1) * layout.strides[axis], 0);
    return end;
}

/// What `alias` shows after `written` went into the same memory.
Array afterWrite(const Value& alias, const Value& written) {
    const std::vector<int> order = alias.pythonLayout.memoryOrder();
    const std::vector<int> writtenOrder = written.pythonLayout.memoryOrder();
    if (alias.pythonLayout.permuted(order) == written.pythonLayout.permuted(writtenOrder)) {
        std::vector<int> permutation(order.size());
        for (std::size_t i = 0; i < order.size(); ++i)
            permutation[order[i]] = writtenOrder[i];
        return written.array.permuted(permutation);
    }
    const Index size = std::max(memorySpan(alias.pythonLayout), memorySpan(written.pythonLayout));
    return viewOf(assemble(alias.dtype(), size, std::nullopt,
                           {{alias.pythonLayout, alias.array}, {written.pythonLayout, written.array}}),
                  alias.pythonLayout);
}

/// Null unless it is a dict, a transform, or a sequence that can change.
std::shared_ptr<const void> containerIn(const Object& object) {
    if (const auto* dict = object.get<DictRef>())
        return *dict;
    if (const auto* transform = object.get<TransformRef>())
        return *transform;
    return object.items() != nullptr && !object.sequence()->isTuple ? *object.get<SequenceRef>() : nullptr;
}

} // namespace

int Recorder::add(Stage stage) {
    const Value& value = stage.value;
    // The main image comes first, whichever argument it was.
    const auto rank = [&](int input) {
        const Value& candidate = entries_[input].stage.value;
        return std::tuple(entries_[input].isImage, candidate.meaning.source == value.meaning.source,
                          candidate.dtype() != DType::Bool);
    };
    std::ranges::stable_sort(stage.inputs, [&](int left, int right) { return rank(left) > rank(right); });

    const auto isBareFigure = [&](int input) { return entries_[input].isBareFigure; };
    const bool readsBareFigure = std::ranges::any_of(stage.inputs, isBareFigure);
    stage.effect.divisorCanBeZero = stage.effect.change == Change::Divide && readsBareFigure;

    const bool shown = isImage(stage);
    // A figure stays bare until a constant is added to it or limits it.
    const bool isGuard =
        stage.effect.change == Change::Clip || (stage.effect.change == Change::Add && !stage.arguments.empty());
    const bool isBare = !shown && !isGuard && (readsBareFigure || stage.effect.motion == Motion::Measures);
    constexpr int maxStages = 10'000;
    if (shown && ++images_ > maxStages)
        throw Halt(Problem::Cause::Limit, stage.site.whole,
                   "the program has more than 10,000 stages; check for an endless loop");
    if (shown && !pendingDraws_.empty())
        stage.drawn = std::exchange(pendingDraws_, "") + (stage.drawn.empty() ? "" : "; " + stage.drawn);
    entries_.push_back({std::move(stage), shown, isBare});
    return static_cast<int>(entries_.size()) - 1;
}

bool Recorder::isImage(const Stage& stage) const {
    const Value& value = stage.value;
    if (value.meaning.source == Source::None || stage.inputs.empty())
        return value.meaning.source != Source::None;
    const Entry& main = entries_[stage.inputs.front()];
    if (stage.effect.motion == Motion::Measures) {
        const auto keeps = [&](char letter) {
            return value.meaning.axis(letter) && value.array.dim(*value.meaning.axis(letter)) > 1;
        };
        return main.isImage && keeps('H') && keeps('W');
    }
    return main.isImage &&
           (value.ndim() >= 2 || (value.ndim() == 1 && main.stage.value.array.size() == value.array.size()));
}

void Recorder::noteDraw(const std::string& text) {
    constexpr std::size_t longestNote = 200;
    if (pendingDraws_.size() < longestNote)
        pendingDraws_ += (pendingDraws_.empty() ? "" : "; ") + withSingleSpaces(text);
}

Object Recorder::record(const Step& step, const Object& result, bool inPlace) {
    return mapLeaves(result, [&](const Object& leaf) -> Object {
        const Value* value = leaf.value();
        if (value == nullptr)
            return leaf;
        const int stage = add({step, *value});
        if (inPlace) {
            writes_[value->block].emplace_back(stage);
            spoilImagesOf(value->block,
                          unsupportedAt(step.site.whole, "this changes an array whose memory a PIL image shares, which "
                                                         "is not supported; give Pillow a copy"));
        }
        if (const Value* source = step.inputs.empty() ? nullptr : &entries_[step.inputs.front()].stage.value;
            source != nullptr && source->kind != Kind::Pil && value->kind == Kind::Pil && value->mode != Mode::RGB &&
            source->dtype() == value->dtype())
            imagesOnArrays_.emplace(source->block, value->block);
        const auto log = writes_.find(value->block);
        return std::make_shared<ArrayObject>(ArrayObject{*value, stage, log == writes_.end() ? 0 : log->second.size()});
    });
}

void Recorder::applyWrite(ArrayObject& array, int written) {
    constexpr Index stepsOfAStage = 4;
    EffortMeter::note(stepsOfAStage * effortPerStep);
    Stage stage = entries_[written].stage;
    Value& value = array.value;
    if (value.array.size() == 0 || stage.value.array.size() == 0)
        return;
    if (value.pythonLayout == stage.value.pythonLayout && value.kind == stage.value.kind) {
        value = stage.value;
        array.stage = written;
        return;
    }
    value.array = afterWrite(value, stage.value);
    for (Channel& channel : value.meaning.channels)
        for (const Channel& changed : stage.value.meaning.channels)
            if (changed.name == channel.name)
                channel = changed;
    if (value.meaning.source == Source::None) {
        value.meaning.source = stage.value.meaning.source;
        value.meaning.role = stage.value.meaning.role;
    }
    stage.title += " (shared memory)";
    stage.inputs = {written};
    if (array.stage >= 0 && value.array.size() > stage.value.array.size())
        stage.inputs.insert(stage.inputs.begin(), array.stage);
    stage.value = value;
    array.stage = add(std::move(stage));
}

Object Recorder::current(const Object& object, bool isBeforeConsumers) {
    if (const auto spoilt = spoiltContainers_.find(containerIn(object)); spoilt != spoiltContainers_.end())
        return spoilt->second;
    const auto log = object.value() != nullptr ? writes_.find(object.value()->block) : writes_.end();
    if (log == writes_.end())
        return object;
    ArrayObject& array = **object.get<ArrayRef>();
    for (; array.writesSeen < log->second.size(); ++array.writesSeen) {
        const Write& write = log->second[array.writesSeen];
        const auto* cause = std::get_if<Object>(&write);
        if (cause != nullptr && isBeforeConsumers && asUnknown(*cause)->isOfConsumer)
            break;
        if (cause != nullptr)
            return wrap(blame({*cause, object}).value());
        applyWrite(array, std::get<int>(write));
    }
    return object;
}

void Recorder::spoil(const Object& object, const Unknown& cause) {
    if (const Value* value = object.value()) {
        writes_[value->block].emplace_back(wrap(cause));
        spoilImagesOf(value->block, cause);
    } else if (const std::shared_ptr<const void> container = containerIn(object)) {
        spoiltContainers_.emplace(container, wrap(blame({object}, cause).value()));
    }
}

void Recorder::spoilImagesOf(const Block& array, const Unknown& cause) {
    for (auto [image, end] = imagesOnArrays_.equal_range(array); image != end; ++image)
        writes_[image->second].emplace_back(wrap(cause));
}

std::vector<int> Recorder::latest() const {
    constexpr int mostShown = 50;
    return entries_.empty() || images_ > mostShown ? std::vector<int>{}
                                                   : std::vector{static_cast<int>(entries_.size()) - 1};
}

std::vector<bool> Recorder::ancestorsOf(const std::vector<int>& stages) const {
    std::vector<bool> needed(entries_.size());
    for (const int stage : stages)
        if (stage >= 0)
            needed[stage] = true;
    for (std::size_t i = entries_.size(); i-- > 0;)
        for (const int input : entries_[i].stage.inputs)
            needed[input] = needed[input] || needed[i];
    return needed;
}

void Recorder::finish(const std::vector<int>& outputs, const Unknown* problem, Trace& trace) const {
    const std::vector<bool> needed = ancestorsOf(problem != nullptr ? problem->stages : outputs);
    // What stands for each entry in the trace: itself, or for one that is left out, the stages that it was made from.
    std::vector<std::vector<int>> shownAs(entries_.size());
    const auto renumbered = [&](const std::vector<int>& inputs) {
        std::vector<int> shown;
        for (const int input : inputs)
            for (const int stage : shownAs[input])
                if (!std::ranges::contains(shown, stage))
                    shown.push_back(stage);
        return shown;
    };
    for (int i = 0; i < std::ssize(entries_); ++i) {
        if (!needed[i])
            continue;
        shownAs[i] = renumbered(entries_[i].stage.inputs);
        if (entries_[i].isImage || std::ranges::contains(outputs, i)) {
            trace.stages.push_back(entries_[i].stage);
            trace.stages.back().inputs = std::exchange(shownAs[i], {static_cast<int>(trace.stages.size()) - 1});
        }
    }
    for (const int output : outputs)
        trace.outputs.push_back(shownAs[output].front());
    if (problem != nullptr) {
        trace.problem = problem->problem;
        trace.problem->step.inputs = renumbered(problem->problem.step.inputs);
    }
}

} // namespace rangelens
