#include "core/findings/diagnose.h"

#include "core/findings/investigation.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

std::vector<Finding> findingsOfUnopenedMask(const Checkup& checkup, const Trace& trace) {
    const auto isOfMask = [](const Stage& stage) { return stage.value.meaning.source == Source::Mask; };
    if (!checkup.inputs.mask || trace.problem || trace.isRecorded || std::ranges::any_of(trace.stages, isOfMask))
        return {};
    const Trace opened = builtInEngine().run({}, checkup.inputs, checkup.stop);
    std::vector<Finding> findings = Investigation(opened, checkup.inputs, checkup.expectations).findings();
    std::erase_if(findings, [](const Finding& finding) { return finding.source != Source::Mask; });
    for (Finding& finding : findings) {
        finding.message.insert(0, "The code never opens the mask, so it was checked as it is stored. ");
        finding.moveOutOfStages(0);
    }
    return findings;
}

} // namespace

void Finding::moveOutOfStages(int nearest) {
    showsInStages = false;
    stage = nearest;
    affected.reset();
    for (Finding& consequence : consequences)
        consequence.moveOutOfStages(nearest);
}

void Finding::setDraws(Index showing, Index all, std::uint64_t firstSeed) {
    count = showing;
    of = all;
    seed = firstSeed;
    for (Finding& consequence : consequences)
        consequence.setDraws(showing, all, firstSeed);
}

Diagnosis Checkup::diagnose(const Trace& trace, const Measurements& known) const {
    const Investigation investigation(trace, inputs, expectations, known);
    Diagnosis diagnosis{investigation.findings(), investigation.unchecked()};
    diagnosis.findings.append_range(findingsOfUnopenedMask(*this, trace));
    std::ranges::stable_partition(diagnosis.findings, &Finding::isAlarm);
    for (Finding& finding : diagnosis.findings)
        finding.setDraws(1, 1, program.seed);
    return diagnosis;
}

void Checkup::addFixes(std::vector<Finding>& findings, const Trace& trace, const Measurements& known) const {
    if (findings.empty() || !engine.abilities().runsEditedSources)
        return;
    const Investigation investigation(trace, inputs, expectations, known);
    for (Finding& finding : findings) {
        if (finding.showsInStages) {
            finding.fix = findFix(finding, investigation, engine, program, stop);
        } else if (finding.span.isWritten()) {
            Program showing = program;
            showing.seed = finding.seed;
            showing.result = finding.pipeline.empty() ? program.result : finding.pipeline;
            const Trace other = engine.run(showing, inputs, stop);
            finding.fix = findFix(finding, Investigation(other, inputs, expectations), engine, showing, stop);
        }
    }
}

std::optional<Finding> findingOfException(const Trace& trace, const std::vector<Finding>& findings) {
    if (!trace.problem || trace.isStopped())
        return std::nullopt;
    const Problem& problem = *trace.problem;
    if (std::ranges::any_of(findings, [&](auto& finding) { return finding.isAlarm() && finding.span == problem.span; }))
        return std::nullopt;
    const std::vector<int>& read = problem.step.inputs;
    return Finding{.id = "raises",
                   .severity = Severity::Error,
                   .span = problem.span,
                   .message = fmt::format("Python raises {}: {}", problem.type, problem.message),
                   .source = read.empty() ? Source::File : trace.stages[read.front()].value.meaning.source};
}

bool hasError(const std::vector<Finding>& findings) {
    return reaches(findings, Severity::Error);
}

bool reaches(const std::vector<Finding>& findings, Severity severity) {
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity >= severity; });
}

} // namespace rangelens
