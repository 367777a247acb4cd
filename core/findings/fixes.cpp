#include "core/findings/investigation.h"
#include "core/program/syntax/halt.h"

#include <algorithm>
#include <set>

namespace rangelens {
namespace {

/// A finding, in a form that survives an edit, which renumbers the stages.
using Complaint = std::pair<std::string_view, Source>;

Complaint complaintOf(const Report& report) {
    return {report.rule->id, report.chain->last().meaning().source};
}

std::set<Complaint> alarmsOf(const Investigation& investigation) {
    std::set<Complaint> alarms;
    for (const Report& report : investigation.reports())
        if (report.suspicion.severity != Severity::Info)
            alarms.insert(complaintOf(report));
    return alarms;
}

/// A fix for the mask must not change what becomes of the image, as editing a shared transform would.
bool leavesOthersAlone(const Trace& before, const Trace& after, Source repaired) {
    if (before.problem)
        return true;
    const auto isAlike = [&](int earlier, int later) {
        const Value& left = before.stages[earlier].value;
        const Value& right = after.stages[later].value;
        return left.meaning.source == repaired || (left.kind == right.kind && left.dtype() == right.dtype() &&
                                                   left.meaning.scale() == right.meaning.scale());
    };
    return std::equal(before.outputs.begin(), before.outputs.end(), after.outputs.begin(), after.outputs.end(),
                      isAlike);
}

/// A fix for what comes before an unsupported step cannot be asked to get past that step.
bool stopsAlike(const Trace& before, const Trace& after) {
    return before.isStopped() && after.isStopped() && before.problem->message == after.problem->message;
}

class FixFinder {
public:
    FixFinder(const Engine& engine, std::stop_token stop)
        : engine_(&engine), stop_(std::move(stop)), runsLeft_(std::max(budget / engine.abilities().costOfRun, 1)) {}

    struct Outcome {
        Fix fix;
        /// The alarms that remain for the same file.
        std::size_t remaining = 0;
    };

    /// Prefers a proposal that leaves no alarm. Where each leaves some, it goes on to repair those too.
    std::optional<Outcome> find(const Program& program, const Investigation& investigation, const Report& report,
                                int depth) {
        if (!report.suspicion.propose)
            return std::nullopt;
        const Rewriter rewriter(investigation.evidence().trace.sources);
        std::optional<Outcome> best;
        for (const Proposal& proposal : report.suspicion.propose(rewriter)) {
            if (proposal.edits.empty() || stop_.stop_requested() || --runsLeft_ < 0)
                continue;
            std::optional<Outcome> outcome = tryProposal(program, proposal, rewriter, investigation, report, depth);
            if (outcome && depth == 0 && !holdsForOtherDraws(program.edited(outcome->fix.files), investigation, report))
                continue;
            if (outcome && (!best || outcome->remaining < best->remaining))
                best = std::move(outcome);
            if (best && best->remaining == 0)
                break;
        }
        return best;
    }

private:
    /// Mirroring the mask always would mend the draws that mirror the image, and spoil the others.
    bool holdsForOtherDraws(Program fixed, const Investigation& earlier, const Report& report) const {
        const Evidence& evidence = earlier.evidence();
        for (int draw = 1; evidence.trace.isRandom && draw < drawsPerFix && !stop_.stop_requested(); ++draw) {
            ++fixed.seed;
            const Trace trace = engine_->run(fixed, evidence.inputs, stop_);
            if (alarmsOf(Investigation(trace, evidence.inputs, evidence.expectations)).contains(complaintOf(report)))
                return false;
        }
        return true;
    }

    std::optional<Outcome> tryProposal(const Program& program, const Proposal& proposal, const Rewriter& rewriter,
                                       const Investigation& earlier, const Report& report, int depth) {
        Sources files;
        try {
            files = rewriter.apply(proposal.edits);
        } catch (const Halt&) {
            return std::nullopt;
        }
        const Complaint target = complaintOf(report);
        const Evidence& evidence = earlier.evidence();
        const Trace& before = evidence.trace;
        const Program edited = program.edited(files);
        const Trace trace = engine_->run(edited, evidence.inputs, stop_);
        if ((trace.problem && !stopsAlike(before, trace)) || !leavesOthersAlone(before, trace, target.second))
            return std::nullopt;
        const Investigation later(trace, evidence.inputs, evidence.expectations);
        const auto& reports = later.reports();
        const bool isGone = std::ranges::none_of(reports, [&](const Report& other) {
            return complaintOf(other) == target &&
                   other.suspicion.severity >= std::min(report.suspicion.severity, Severity::Warning) &&
                   (depth == deepest || other.stage() <= report.stage() || other.suspicion.severity == Severity::Info);
        });
        if (!isGone)
            return std::nullopt;

        const std::set<Complaint> known = alarmsOf(earlier);
        std::set<Complaint> left = alarmsOf(later);
        std::erase_if(left,
                      [&](const Complaint& alarm) { return alarm.second != target.second && known.contains(alarm); });
        Outcome outcome{{proposal.summary, files, edited.code}, left.size()};
        const auto next = std::ranges::find_if(reports, [&](const Report& other) {
            return other.suspicion.severity != Severity::Info && left.contains(complaintOf(other));
        });
        std::optional<Outcome> further =
            next != reports.end() && depth < deepest ? find(edited, later, *next, depth + 1) : std::nullopt;
        if (further && further->remaining == 0) {
            if (further->fix.summary != proposal.summary)
                further->fix.summary.insert(0, proposal.summary + ". ");
            further->fix.files.merge(files);
            return further;
        }
        const bool bringsNew =
            !before.problem && std::ranges::any_of(left, [&](auto& alarm) { return !known.contains(alarm); });
        return bringsNew || left.contains(target) ? std::nullopt : std::optional(outcome);
    }

    /// How many further faults one fix may repair.
    static constexpr int deepest = 2;
    static constexpr int drawsPerFix = 16;
    /// In runs of the built-in engine, for one finding: enough for a few proposals at each depth.
    static constexpr int budget = 40;
    const Engine* engine_;
    std::stop_token stop_;
    int runsLeft_;
};

} // namespace

std::optional<Fix> findFix(const Finding& finding, const Investigation& investigation, const Engine& engine,
                           const Program& program, const std::stop_token& stop) {
    // A fix is offered only once it has been run.
    if (!engine.abilities().runsEditedSources)
        return std::nullopt;
    for (const Report& report : investigation.reports()) {
        const bool isInPlace = finding.showsInStages ? report.stage() == finding.stage : report.span() == finding.span;
        if (report.rule->id != finding.id || !isInPlace)
            continue;
        if (auto outcome = FixFinder(engine, stop).find(program, investigation, report, 0))
            return std::move(outcome->fix);
    }
    return std::nullopt;
}

} // namespace rangelens
