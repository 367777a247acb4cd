#include "core/audit/examination.h"

#include "core/analysis/comparison.h"
#include "core/analysis/labels/label_counts.h"
#include "core/analysis/labels/label_map.h"
#include "core/array/error.h"
#include "core/findings/diagnose.h"
#include "core/recording/playback.h"

#include <algorithm>

namespace rangelens {
namespace {

std::string formOf(const Value& value) {
    if (value.kind == Kind::Pil)
        return fmt::format("PIL {}, {}", nameOf(value.mode), nameOf(value.dtype()));
    const Index channels = lengthAlong(value, 'C');
    return fmt::format("{} channel{}, {}", channels, channels == 1 ? "" : "s", nameOf(value.dtype()));
}

void note(Examination& examination, const char* id, Severity severity, std::string message, Source source,
          Span span = {}) {
    examination.diagnosis.findings.push_back({.id = id,
                                              .severity = severity,
                                              .span = span,
                                              .message = std::move(message),
                                              .source = source,
                                              .seed = examination.seed});
}

void noteUnanswered(Examination& examination, std::string message, Source source, Span span = {}) {
    examination.isUnanswered = true;
    note(examination, "not-checked", Severity::Warning, std::move(message), source, span);
}

void describeFile(Examination& examination, const Value& value, Source source) {
    (source == Source::Mask ? examination.mask : examination.image).form = formOf(value);
    if (source == Source::File)
        examination.record = {.width = lengthAlong(value, 'W'), .height = lengthAlong(value, 'H')};
}

/// Why its usual loader cannot read it. Empty if it can.
std::string readFile(Examination& examination, const Inputs& inputs, Source source) {
    try {
        Value value = source == Source::Mask ? inputs.mask->value() : inputs.file->value(inputs.entry);
        inputs.describe(value, source);
        describeFile(examination, value, source);
        return {};
    } catch (const FileError& error) {
        return error.what();
    }
}

void measureOutput(Examination& examination, const Value& value) {
    (value.meaning.source == Source::Mask ? examination.mask : examination.image).resultForm = formOf(value);
    if (value.meaning.role == Role::Image) {
        Statistics statistics = statisticsOf(value);
        examination.record.range = statistics.range();
        examination.channels = std::move(statistics.channels);
        return;
    }
    const LabelMap map = labelMapOf(value);
    examination.labels.clear();
    constexpr int everyDigit = 9;
    for (const LabelPair& label : countLabels(map.ids.array))
        examination.labels.emplace_back(label.after, map.textOf(label.after, everyDigit), label.pixels);
    if (value.meaning.source == Source::File)
        examination.record.range = extremesOf(value.array).finite;
}

/// Of several images of one kind, the last counts.
void measureLast(Examination& examination, const Trace& trace, Source source) {
    const auto output = std::find_if(trace.outputs.rbegin(), trace.outputs.rend(),
                                     [&](int stage) { return trace.stages[stage].value.meaning.source == source; });
    if (output != trace.outputs.rend())
        measureOutput(examination, trace.stages[*output].value);
}

void addDiagnosis(Examination& examination, const Checkup& checkup, const Trace& trace) {
    Diagnosis diagnosis = checkup.diagnose(trace);
    if (std::optional<Finding> raised = findingOfException(trace, diagnosis.findings))
        diagnosis.findings.emplace_back(*std::move(raised)).seed = checkup.program.seed;
    checkup.addFurtherRuns(diagnosis, trace);
    for (Finding& finding : diagnosis.findings) {
        finding.affected.reset();
        for (Finding& consequence : finding.consequences)
            consequence.affected.reset();
    }
    diagnosis.findings.append_range(examination.diagnosis.findings);
    examination.diagnosis = std::move(diagnosis);
    examination.isRandom = trace.isRandom;
    if (!trace.isStopped())
        return;
    const Problem& problem = examination.refusal.emplace(*trace.problem);
    const std::vector<int>& read = problem.step.inputs;
    noteUnanswered(examination, "RangeLens cannot run the code on this file: " + problem.message,
                   read.empty() ? Source::File : trace.stages[read.front()].value.meaning.source, problem.span);
}

void runOnSample(Examination& examination, const AuditPlan& plan, std::size_t sample, const Inputs& inputs) {
    const std::string imageDamage = readFile(examination, inputs, Source::File);
    const std::string maskDamage = inputs.mask ? readFile(examination, inputs, Source::Mask) : "";
    const Program program = plan.programFor(sample);
    const Engine& engine = plan.engineFor(inputs);
    const Trace trace = engine.run(program, inputs, {});
    // cv2 and `LOAD_TRUNCATED_IMAGES` put up with more than Pillow's default does.
    const bool isTolerated = !trace.problem && trace.stages.front().value.meaning.source == Source::File;
    if (!imageDamage.empty())
        note(examination, "unreadable", isTolerated ? Severity::Info : Severity::Error,
             imageDamage + (isTolerated ? ". The code's own loader reads it all the same." : ""), Source::File);
    if (!maskDamage.empty())
        note(examination, "unreadable", Severity::Error, maskDamage, Source::Mask);
    if (!maskDamage.empty() || (!imageDamage.empty() && !isTolerated))
        return;
    if (!imageDamage.empty() || (trace.isRecorded && !trace.stages.empty()))
        describeFile(examination, trace.stages.front().value, Source::File);
    addDiagnosis(examination, {engine, program, inputs, plan.request.expectations, {}, plan.dataset.samples.size()},
                 trace);
    measureLast(examination, trace, Source::File);
    measureLast(examination, trace, Source::Mask);
    if (inputs.mask && !trace.problem && examination.mask.resultForm.empty())
        measureLast(examination, builtInEngine().run({}, inputs, {}), Source::Mask);
}

} // namespace

Inputs inputsOf(const Dataset& dataset, std::size_t sample, Role role, Inputs choices) {
    const SampleFiles& files = dataset.samples[sample];
    const auto mask = files.mask.empty() ? nullptr : std::make_shared<const InputFile>(dataset.maskFolder / files.mask);
    const bool hasImage = !files.image.empty();
    choices.file = hasImage ? std::make_shared<const InputFile>(dataset.folder / files.image) : mask;
    choices.mask = hasImage ? mask : nullptr;
    choices.role = hasImage ? role : Role::Mask;
    return choices;
}

Program AuditPlan::programFor(std::size_t sample) const {
    Program program = request.program;
    program.seed += sample;
    program.draws = static_cast<int>((program.draws + usable - 1) / std::max<Index>(usable, 1));
    return program;
}

Inputs AuditPlan::inputsFor(std::size_t sample) const {
    Inputs inputs = inputsOf(dataset, sample, role.role, request.choices);
    inputs.isRoleInDoubt = role.isInDoubt;
    return inputs;
}

const Engine& AuditPlan::engineFor(const Inputs& inputs) const {
    return request.engine != nullptr ? *request.engine : rangelens::engineFor(request.program, inputs);
}

Examination examine(const AuditPlan& plan, std::size_t sample, std::shared_ptr<const InputFile> opened) {
    Examination examination{.seed = plan.request.program.seed + sample};
    if (const SampleFiles& files = plan.dataset.samples[sample]; !plan.dataset.isUsable(files)) {
        note(examination, "unpaired", Severity::Error,
             files.image.empty() ? "This mask has no image." : "This image has no mask.",
             files.image.empty() ? Source::Mask : Source::File);
        return examination;
    }
    try {
        Inputs inputs = plan.inputsFor(sample);
        if (opened)
            inputs.file = std::move(opened);
        runOnSample(examination, plan, sample, inputs);
    } catch (const std::exception& error) {
        noteUnanswered(examination, fmt::format("RangeLens could not check this file: {}", error.what()), Source::File);
    }
    return examination;
}

} // namespace rangelens
