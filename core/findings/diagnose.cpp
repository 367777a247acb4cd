#include "core/findings/diagnose.h"

#include "core/findings/investigation.h"

#include <algorithm>

namespace rangelens {
namespace {

const std::vector<Rule>& allRules() {
    static const std::vector<Rule> rules = [] {
        std::vector<Rule> all = maskRules();
        const std::vector<Rule> others = imageRules();
        all.insert(all.end(), others.begin(), others.end());
        return all;
    }();
    return rules;
}

bool causes(const Report& earlier, const Report& later) {
    const auto& effects = earlier.rule->causes;
    const bool isRelated = std::find(effects.begin(), effects.end(), later.rule->id) != effects.end() ||
                           std::find(effects.begin(), effects.end(), "*") != effects.end();
    return isRelated && earlier.suspicion.severity != Severity::Info && earlier.chain == later.chain;
}

} // namespace

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "info";
}

Investigation::Investigation(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                             const Measurements& known)
    : evidence_{trace, inputs, expectations, chains_} {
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
            if (suspicion && std::none_of(reports_.begin(), reports_.end(), isSame))
                reports_.push_back({&rule, &chain, std::move(*suspicion)});
        }
    }
    std::stable_sort(reports_.begin(), reports_.end(), [](const Report& left, const Report& right) {
        const auto key = [](const Report& report) {
            // A misalignment shows only at the end, whichever step it points at.
            return std::tuple(report.suspicion.severity == Severity::Info, report.rule->id == "pair-misaligned",
                              report.stage(), report.suspicion.step != nullptr);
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
        const auto root =
            std::find_if(roots.begin(), roots.end(), [&](const Report* earlier) { return causes(*earlier, report); });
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
    return std::any_of(findings.begin(), findings.end(),
                       [](const Finding& finding) { return finding.severity == Severity::Error; });
}

} // namespace rangelens
