#include "core/findings/investigation.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::size_t mostChains = 64;

bool causes(const Report& earlier, const Report& later) {
    const auto& followers = earlier.rule->causes;
    const bool isRelated = std::ranges::contains(followers, later.rule->id) || std::ranges::contains(followers, "*");
    return isRelated && earlier.suspicion.severity != Severity::Info && earlier.chain == later.chain;
}

} // namespace

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "info";
}

Investigation::Investigation(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                             const Measurements& known)
    : evidence_{trace, inputs, expectations, chains_} {
    for (const int end : trace.problem ? trace.ends() : trace.outputs)
        if (chains_.size() < mostChains && trace.stages[end].value.array.size() > 0)
            chains_.emplace_back(trace, end, inputs, known);
    noteGaps();
    for (const Chain& chain : chains_)
        for (const Rule& rule : allRules())
            if (rule.role.value_or(chain.role()) == chain.role())
                apply(rule, chain);
    std::ranges::stable_sort(reports_, [](const Report& left, const Report& right) {
        const auto key = [](const Report& report) {
            return std::tuple(report.suspicion.severity == Severity::Info, report.rule->showsOnlyAtEnd, report.stage(),
                              report.suspicion.step != nullptr);
        };
        return key(left) < key(right);
    });
}

void Investigation::apply(const Rule& rule, const Chain& chain) {
    std::optional<Suspicion> suspicion = rule.check(chain, evidence_);
    if (!suspicion) {
        if (std::string why = rule.whyUnchecked != nullptr ? rule.whyUnchecked(chain, evidence_) : ""; !why.empty())
            addUnchecked(unchecked_, {std::string(rule.id), std::move(why)});
        return;
    }
    const auto isSame = [&](const Report& other) {
        return other.rule->id == rule.id && other.stage() == suspicion->link->index();
    };
    if (std::ranges::any_of(reports_, isSame))
        return;
    // People do bring a mask's labels back later, by rounding or multiplying.
    const bool mayBeUndone = chain.role() == Role::Mask && evidence_.trace.isStopped();
    const bool restsOnGuess = chain.role() == Role::Mask && evidence_.inputs.isRoleInDoubt;
    if (mayBeUndone && suspicion->severity == Severity::Error)
        suspicion->message += " The run stopped before the end, so a later step may undo this.";
    if (mayBeUndone || restsOnGuess)
        suspicion->severity = std::min(suspicion->severity, Severity::Warning);
    reports_.push_back({&rule, &chain, std::move(*suspicion)});
}

void Investigation::noteGaps() {
    const Trace& trace = evidence_.trace;
    unchecked_ = trace.unchecked;
    if (trace.isStopped())
        unchecked_.push_back({"code", trace.problem->span.isWritten()
                                          ? fmt::format("The run stopped at line {}, and what follows was not checked.",
                                                        trace.problem->span.line)
                                          : "The code did not run to its end."});
    if (trace.outputs.size() > mostChains)
        unchecked_.push_back({"code", fmt::format("The code gives {} images, and only the first {} were checked.",
                                                  trace.outputs.size(), mostChains)});
    if (evidence_.inputs.isRoleInDoubt)
        unchecked_.push_back(
            {"role", evidence_.inputs.role == Role::Mask
                         ? "The file could be a drawing, but was checked only as a mask. Say which it is."
                         : "The file could be a mask, but was checked only as an image. Say which it is."});
    for (const Chain& chain : chains_)
        for (const Link& step : chain.steps())
            if (step.does(Change::Unknown))
                addUnchecked(unchecked_, {"code", fmt::format("The values do not show what {} did, so it may have "
                                                              "scaled, clipped or wrapped them.",
                                                              step.name())});
}

Span Report::span() const {
    return (suspicion.step != nullptr ? *suspicion.step : suspicion.link->stage()).site.whole;
}

Finding Report::finding() const {
    return {.id = std::string(rule->id),
            .severity = suspicion.severity,
            .stage = stage(),
            .span = span(),
            .message = suspicion.message,
            .affected = suspicion.affected,
            .source = suspicion.link->meaning().source};
}

std::vector<Finding> Investigation::findings() const {
    std::vector<Finding> findings;
    std::vector<const Report*> roots;
    for (const Report& report : reports_) {
        const auto root = std::ranges::find_if(roots, [&](const Report* earlier) { return causes(*earlier, report); });
        if (root == roots.end()) {
            roots.push_back(&report);
            findings.push_back(report.finding());
        } else if (report.suspicion.severity != Severity::Info) {
            Finding& cause = findings[root - roots.begin()];
            cause.consequences.push_back(report.finding());
            cause.severity = std::max(cause.severity, report.suspicion.severity);
        }
    }
    return findings;
}

} // namespace rangelens
