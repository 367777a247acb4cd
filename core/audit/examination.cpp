#include "core/audit/examination.h"

#include "core/analysis/comparison.h"
#include "core/analysis/labels/label_counts.h"
#include "core/analysis/labels/label_map.h"
#include "core/array/error.h"
#include "core/findings/diagnose.h"

#include <algorithm>

namespace rangelens {
namespace {

std::string formOf(const Value& value) {
    if (value.kind == Kind::Pil)
        return fmt::format("PIL {}, {}", nameOf(value.mode), nameOf(value.dtype()));
    const Index channels = lengthAlong(value, 'C');
    return fmt::format("{} channel{}, {}", channels, channels == 1 ? "" : "s", nameOf(value.dtype()));
}

void note(Examination& examination, const char* id, Severity severity, std::string message, bool isAboutMask,
          Span span = {}) {
    examination.findings.emplace_back(Finding{id, severity, 0, span, std::move(message)}, isAboutMask);
}

/// Whether it can be read.
bool describeFile(Examination& examination, const Inputs& inputs, bool isMask) {
    try {
        const Value& value = isMask ? inputs.mask->value() : inputs.file->value(inputs.entry);
        (isMask ? examination.mask : examination.image).form = formOf(value);
        if (!isMask)
            examination.record = {.width = lengthAlong(value, 'W'), .height = lengthAlong(value, 'H')};
        return true;
    } catch (const Refusal& refusal) {
        note(examination, "unreadable", Severity::Error, refusal.what(), isMask);
        return false;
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

void addFindings(Examination& examination, const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                 bool onlyOfMask) {
    for (Finding& finding : diagnose(trace, inputs, expectations)) {
        const bool isAboutMask = trace.stages[finding.stage].value.meaning.source == Source::Mask;
        finding.affected.reset();
        for (Finding& consequence : finding.consequences)
            consequence.affected.reset();
        if (isAboutMask || !onlyOfMask)
            examination.findings.emplace_back(std::move(finding), isAboutMask);
    }
    // Of several images of one kind, the last counts.
    for (const Source source : {Source::File, Source::Mask}) {
        const auto output = std::find_if(trace.outputs.rbegin(), trace.outputs.rend(),
                                         [&](int stage) { return trace.stages[stage].value.meaning.source == source; });
        if (output != trace.outputs.rend() && (source == Source::Mask || !onlyOfMask))
            measureOutput(examination, trace.stages[*output].value);
    }
}

void noteProblem(Examination& examination, const Trace& trace) {
    const Problem& problem = *trace.problem;
    const std::vector<int>& inputs = problem.step.inputs;
    const bool isAboutMask = !inputs.empty() && trace.stages[inputs.front()].value.meaning.source == Source::Mask;
    const auto explains = [&](const auto& entry) { return entry.first.isAlarm() && entry.first.span == problem.span; };
    if (problem.cause != Problem::Cause::Raises) {
        examination.refusal = problem;
        note(examination, "not-checked", Severity::Warning,
             "RangeLens cannot run the code on this file: " + problem.message, isAboutMask, problem.span);
    } else if (std::ranges::none_of(examination.findings, explains)) {
        note(examination, "raises", Severity::Error, fmt::format("Python raises {}: {}", problem.type, problem.message),
             isAboutMask, problem.span);
    }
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

Examination examine(const Dataset& dataset, std::size_t sample, const AuditRequest& request, Role role,
                    std::shared_ptr<const InputFile> opened) {
    Examination examination;
    const SampleFiles& files = dataset.samples[sample];
    if (dataset.hasMasks() && (files.image.empty() || files.mask.empty())) {
        note(examination, "unpaired", Severity::Error,
             files.image.empty() ? "This mask has no image." : "This image has no mask.", files.image.empty());
        return examination;
    }
    try {
        Inputs inputs = inputsOf(dataset, sample, role, request.choices);
        if (opened)
            inputs.file = std::move(opened);
        const bool isImageRead = describeFile(examination, inputs, false);
        if ((inputs.mask && !describeFile(examination, inputs, true)) || !isImageRead)
            return examination;
        const Trace trace = request.engine->run(request.program, inputs, {});
        addFindings(examination, trace, inputs, request.expectations, false);
        if (trace.problem)
            noteProblem(examination, trace);
        else if (inputs.mask && examination.mask.resultForm.empty())
            addFindings(examination, request.engine->run({}, inputs, {}), inputs, request.expectations, true);
    } catch (const std::exception& error) {
        note(examination, "not-checked", Severity::Warning,
             fmt::format("RangeLens could not check this file: {}", error.what()), false);
    }
    return examination;
}

} // namespace rangelens
