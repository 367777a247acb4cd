#include "core/findings/diagnose.h"

#include "core/findings/investigation.h"
#include "core/program/evaluator/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

/// The stage of `trace` that stands for one of another run.
int nearestStage(const Trace& trace, const Finding& finding) {
    int nearest = 0;
    for (int i = 0; i < std::ssize(trace.stages); ++i) {
        if (trace.stages[i].value.meaning.source != finding.source)
            continue;
        if (finding.span.isWritten() && trace.stages[i].site.whole == finding.span)
            return i;
        nearest = finding.pipeline.empty() ? i : nearest;
    }
    return nearest;
}

bool isSameFault(const Finding& left, const Finding& right) {
    return left.id == right.id && left.source == right.source && left.span == right.span &&
           left.isAlarm() == right.isAlarm() && left.pipeline == right.pipeline;
}

class FurtherRuns {
public:
    FurtherRuns(const Checkup& checkup, Diagnosis& diagnosis, const Trace& first)
        : checkup_(&checkup), diagnosis_(&diagnosis), first_(&first) {}

    /// Of the program's own result, whose first draw is in the diagnosis already.
    void drawAgain() {
        if (first_->isRandom && !first_->isStopped())
            draw(checkup_->program, {}, 1);
    }

    void checkPipeline(const std::string& name) {
        const Inputs& inputs = checkup_->inputs;
        const bool isForMasks = suggestsMask(name);
        // Code that opens the mask itself has said what it goes through.
        const bool hasOneForMasks = std::ranges::any_of(first_->pipelines, suggestsMask) ||
                                    (!first_->stages.empty() && first_->stages.front().site.whole.isWritten());
        const bool lacksFile = inputs.role == Role::Mask ? hasOneForMasks && !isForMasks : isForMasks && !inputs.mask;
        if (lacksFile)
            return skip(fmt::format("`{}` was not run, since no {} was given.", name, isForMasks ? "mask" : "image"));
        Program program = checkup_->program;
        program.result = isForMasks && inputs.mask ? name + "(Image.open(mask_path))" : name;
        draw(program, name, 0);
    }

    void finish() {
        std::vector<Finding>& findings = diagnosis_->findings;
        // That one draw hides a bug is no news where another shows it.
        const std::vector<Finding> all = findings;
        std::erase_if(findings, [&](const Finding& note) {
            return !note.isAlarm() && std::ranges::any_of(all, [&](const Finding& other) {
                return other.isAlarm() && !other.showsInStages && other.id == note.id &&
                       other.pipeline == note.pipeline;
            });
        });
        std::ranges::stable_partition(findings, &Finding::isAlarm);
    }

private:
    /// No draw has a part in it.
    bool isOfUnopenedMask(const Finding& finding) const {
        return !finding.showsInStages && finding.pipeline.empty() && finding.seed == checkup_->program.seed;
    }

    void skip(std::string why) { addUnchecked(diagnosis_->unchecked, {"code", std::move(why)}); }

    /// `name` is that of the pipeline, or empty for the program's own result.
    void draw(Program program, const std::string& name, Index done) {
        for (bool goesOn = true; goesOn && done < std::max(program.draws, 1) && !checkup_->stop.stop_requested();) {
            program.seed = checkup_->program.seed + done * checkup_->seedStep;
            const Trace trace = checkup_->engine.run(program, checkup_->inputs, checkup_->stop);
            // A pipeline that fails at once may be for another kind of input, such as the network's output.
            if (!name.empty() && trace.problem && (trace.isStopped() || trace.stages.size() < 2)) {
                skip(fmt::format("`{}` could not be run on this file: {}", name, trace.problem->describe()));
                goesOn = false;
            } else if (trace.isStopped()) {
                if (!std::exchange(hasStopped_, true))
                    skip(fmt::format("Some draws could not be run: {}", trace.problem->describe()));
                goesOn = trace.problem->cause != Problem::Cause::Limit;
            }
            if (!trace.problem || trace.stages.size() >= 2 || name.empty())
                addFindingsOf(trace, program, name);
            goesOn = goesOn && (trace.isRandom || done > 0);
            ++done;
        }
        for (Finding& finding : diagnosis_->findings)
            if (finding.pipeline == (name.empty() ? "" : program.result) && !isOfUnopenedMask(finding))
                finding.setDraws(finding.count, done, finding.seed);
        if (name.empty())
            diagnosis_->draws = done;
    }

    void addFindingsOf(const Trace& trace, const Program& program, const std::string& name) {
        const Investigation investigation(trace, checkup_->inputs, checkup_->expectations);
        std::vector<Finding> found = investigation.findings();
        // The first draw's exception is reported as such, and is a finding only if the caller made it one.
        const bool isReported = name.empty() && first_->problem && trace.problem &&
                                first_->problem->span == trace.problem->span &&
                                !std::ranges::contains(diagnosis_->findings, "raises", &Finding::id);
        if (std::optional<Finding> raised = isReported ? std::nullopt : findingOfException(trace, found))
            found.push_back(*std::move(raised));
        if (!trace.isStopped())
            for (const Unchecked& gap : investigation.unchecked())
                addUnchecked(diagnosis_->unchecked, gap);
        std::vector<Finding>& all = diagnosis_->findings;
        std::vector<std::ptrdiff_t> counted;
        for (Finding& finding : found) {
            const auto isOwn = [&](const Finding& own) { return own.pipeline.empty() && isSameFault(own, finding); };
            if (!name.empty() && std::ranges::any_of(all, isOwn))
                continue;
            finding.pipeline = name.empty() ? "" : program.result;
            const auto at =
                std::ranges::find_if(all, [&](auto& other) { return isSameFault(other, finding); }) - all.begin();
            if (std::ranges::contains(counted, at))
                continue;
            counted.push_back(at);
            if (at < std::ssize(all)) {
                ++all[at].count;
                all[at].severity = std::max(all[at].severity, finding.severity);
                continue;
            }
            if (!name.empty())
                finding.message.insert(0, fmt::format("In `{}`: ", name));
            finding.moveOutOfStages(nearestStage(*first_, finding));
            finding.setDraws(1, 1, program.seed);
            all.push_back(std::move(finding));
        }
    }

    const Checkup* checkup_;
    Diagnosis* diagnosis_;
    const Trace* first_;
    bool hasStopped_ = false;
};

} // namespace

bool needsFurtherRuns(const Trace& trace, const Program& program) {
    return (trace.isRandom && program.draws > 1 && !trace.isStopped()) ||
           (!trace.unusedPipelines.empty() && program.result.empty());
}

void Checkup::addFurtherRuns(Diagnosis& diagnosis, const Trace& trace) const {
    if (!needsFurtherRuns(trace, program))
        return;
    FurtherRuns runs(*this, diagnosis, trace);
    runs.drawAgain();
    if (program.result.empty())
        for (const std::string& name : trace.unusedPipelines)
            runs.checkPipeline(name);
    runs.finish();
}

} // namespace rangelens
