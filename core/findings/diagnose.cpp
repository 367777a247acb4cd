#include "core/findings/diagnose.h"

#include "core/findings/investigation.h"

#include <algorithm>

namespace rangelens {
namespace {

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
    // A program that gives hundreds of tiles treats them alike.
    constexpr std::size_t mostChains = 16;
    for (const int end : trace.problem ? trace.ends() : trace.outputs)
        if (chains_.size() < mostChains && trace.stages[end].value.array.size() > 0)
            chains_.emplace_back(trace, end, inputs, known);
    for (const Chain& chain : chains_) {
        for (const Rule& rule : allRules()) {
            std::optional<Suspicion> suspicion =
                rule.role.value_or(chain.role()) == chain.role() ? rule.check(chain, evidence_) : std::nullopt;
            const auto isSame = [&](const Report& other) {
                return other.rule->id == rule.id && other.stage() == suspicion->link->index();
            };
            if (suspicion && std::ranges::none_of(reports_, isSame))
                reports_.push_back({&rule, &chain, std::move(*suspicion)});
        }
    }
    std::ranges::stable_sort(reports_, [](const Report& left, const Report& right) {
        const auto key = [](const Report& report) {
            return std::tuple(report.suspicion.severity == Severity::Info, report.rule->showsOnlyAtEnd, report.stage(),
                              report.suspicion.step != nullptr);
        };
        return key(left) < key(right);
    });
}

Finding Report::finding() const {
    const Step& step = suspicion.step != nullptr ? *suspicion.step : suspicion.link->stage();
    return {std::string(rule->id), suspicion.severity, stage(), step.site.whole, suspicion.message, suspicion.affected};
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

std::vector<Finding> diagnose(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                              const Measurements& known) {
    return Investigation(trace, inputs, expectations, known).findings();
}

bool hasError(const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::Error; });
}

} // namespace rangelens
