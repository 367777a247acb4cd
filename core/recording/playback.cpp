#include "core/recording/playback.h"

#include "core/array/error.h"
#include "core/ops/catalogue.h"
#include "core/program/editing/text_edit.h"
#include "core/recording/inference.h"
#include "core/recording/replay.h"

#include <algorithm>

namespace rangelens {
namespace {

class Playback {
public:
    Playback(const Inputs& inputs, std::stop_token stop)
        : recording_(readRecording(*inputs.file)), inputs_(&inputs), stop_(std::move(stop)) {}

    Trace play() && {
        writeListing();
        trace_.sources = {{"", trace_.code}};
        trace_.isRecorded = true;
        for (const RecordedStage& stage : recording_.stages)
            if (!stop_.stop_requested())
                trace_.stages.push_back(stage.step ? madeStage(stage) : handedInStage(stage));
        if (stop_.stop_requested())
            return {};
        if (recording_.error)
            trace_.problem = problemOf(*recording_.error);
        else
            trace_.outputs = trace_.ends();
        return std::move(trace_);
    }

private:
    void writeListing() {
        std::string& text = trace_.code;
        text = fmt::format("# Recorded at {}\n", recording_.origin.empty() ? "an unknown place" : recording_.origin);
        int line = 2;
        bool wasOnMask = false;
        for (const RecordedStep& step : recording_.steps) {
            const bool isOnMask = step.inputs.size() == 1 && sourceOf(step.inputs.front()) == Source::Mask;
            if (std::exchange(wasOnMask, isOnMask) != isOnMask) {
                text += isOnMask ? "# The mask alone\n" : "# The image\n";
                ++line;
            }
            const auto begin = static_cast<int>(text.size());
            text += step.code;
            spans_.push_back({begin, static_cast<int>(text.size()), line++});
            text += placeOf(step) + '\n';
        }
    }

    static std::string placeOf(const RecordedStep& step) {
        return step.definedAt.empty() ? "" : "  # " + step.definedAt;
    }

    Source sourceOf(int stage) const { return recording_.stages[stage].value.meaning.source; }

    Stage handedInStage(const RecordedStage& recorded) const {
        const bool wasOpened = !recorded.format.empty();
        Stage stage{{.operation = wasOpened ? findOperation("PIL.Image.open").operation : &recordedOperation(),
                     .title = recorded.name,
                     .code = recorded.name,
                     .effect = {.motion = Motion::Loads, .loading = {.isHandedIn = !wasOpened}}},
                    recorded.value};
        inputs_->describe(stage.value, recorded.value.meaning.source);
        return stage;
    }

    /// A step runs once for all of its stages.
    const Trace& replayOf(int index) {
        const RecordedStep& step = recording_.steps[index];
        if (std::exchange(replayed_, index) == index)
            return replay_;
        std::vector<Value> values;
        values.reserve(step.inputs.size());
        for (const int input : step.inputs)
            values.push_back(trace_.stages[input].value);
        return replay_ = step.isTorchvision ? replayStep(step, values, *inputs_, stop_) : Trace{};
    }

    /// What RangeLens itself makes of the step, if that is what was recorded.
    std::optional<Stage> reproducedStage(const RecordedStage& recorded) {
        const Trace& replay = replayOf(*recorded.step);
        for (const int output : replay.outputs) {
            Stage stage = replay.stages[output];
            if (stage.value.meaning.source != recorded.value.meaning.source || replay.lineage(output).size() != 2 ||
                !reproduces(stage.value, recorded.value))
                continue;
            stage.value.array = recorded.value.array;
            return stage;
        }
        return std::nullopt;
    }

    Stage madeStage(const RecordedStage& recorded) {
        const std::vector<int>& inputs = recording_.steps[*recorded.step].inputs;
        const auto main =
            std::ranges::find(inputs, recorded.value.meaning.source, [&](int input) { return sourceOf(input); });
        std::optional<Stage> stage = main == inputs.end() ? handedInStage(recorded) : reproducedStage(recorded);
        if (!stage)
            stage = inferStage(trace_.stages[*main].value, recorded.value);
        describe(*stage, *recorded.step);
        stage->inputs = main == inputs.end() ? std::vector<int>{} : std::vector{*main};
        return std::move(*stage);
    }

    void describe(Step& step, int index) const {
        const RecordedStep& recorded = recording_.steps[index];
        step.title = recorded.name;
        step.code = recorded.code + placeOf(recorded);
        step.site = {spans_[index]};
        step.application = spans_[index];
    }

    Problem problemOf(const RecordedError& error) {
        Problem problem{Problem::Cause::Raises, error.type, error.message, spans_[error.step]};
        const std::vector<int>& inputs = recording_.steps[error.step].inputs;
        const std::optional<Problem>& own = replayOf(error.step).problem;
        const bool isKnown = own && own->type == error.type && own->step.operation != nullptr &&
                             !own->step.inputs.empty() && own->step.inputs.front() < std::ssize(inputs);
        problem.step = isKnown ? own->step : Step{.operation = &recordedOperation()};
        problem.step.inputs = isKnown ? std::vector{inputs[own->step.inputs.front()]} : inputs;
        describe(problem.step, error.step);
        return problem;
    }

    Recording recording_;
    const Inputs* inputs_;
    std::stop_token stop_;
    Trace trace_;
    /// Per step, its line in the listing.
    std::vector<Span> spans_;
    int replayed_ = -1;
    Trace replay_;
};

class PlaybackEngine : public Engine {
public:
    Abilities abilities() const override { return {.runsInParallel = true}; }

    Trace run(const Program& /*program*/, const Inputs& inputs, const std::stop_token& stop) const override {
        const auto refused = [](Problem::Cause cause, const Refusal& refusal) {
            return Trace{.problem = Problem{.cause = cause, .message = refusal.what()}};
        };
        try {
            return Playback(inputs, stop).play();
        } catch (const LimitExceeded& limit) {
            return refused(Problem::Cause::Limit, limit);
        } catch (const Refusal& refusal) {
            return refused(Problem::Cause::File, refusal);
        }
    }
};

} // namespace

const Engine& engineFor(const InputFile& file) {
    static const PlaybackEngine playback;
    try {
        return isRecording(file) ? playback : builtInEngine();
    } catch (const Refusal&) {
        return builtInEngine();
    }
}

const Engine& engineFor(const Program& program, const Inputs& inputs) {
    const bool asksForArray = hasStatement(program.code) || !program.result.empty() || !inputs.entry.empty();
    return asksForArray ? builtInEngine() : engineFor(*inputs.file);
}

} // namespace rangelens
