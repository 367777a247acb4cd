#pragma once

#include "core/findings/rule.h"
#include "core/program/engine.h"

namespace rangelens {

struct Report {
    const Rule* rule = nullptr;
    const Chain* chain = nullptr;
    Suspicion suspicion;

    int stage() const { return suspicion.link->index(); }
    Span span() const;
    Finding finding() const;
};

/// Every rule's report on every chain of a trace, unfolded. It refers to its arguments.
class Investigation {
public:
    Investigation(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                  const Measurements& known = {});
    Investigation(const Investigation&) = delete;
    Investigation& operator=(const Investigation&) = delete;
    ~Investigation() = default;

    /// Alarms first, each in the order of its stage.
    const std::vector<Report>& reports() const { return reports_; }
    /// The same, with the consequences folded under their cause.
    std::vector<Finding> findings() const;
    const std::vector<Unchecked>& unchecked() const { return unchecked_; }
    const Evidence& evidence() const { return evidence_; }

private:
    void apply(const Rule& rule, const Chain& chain);
    void noteGaps();

    std::vector<Chain> chains_;
    Evidence evidence_;
    std::vector<Report> reports_;
    std::vector<Unchecked> unchecked_;
};

/// Tries the proposals of the finding's rule on the real inputs. An engine that cannot run edited sources gives none.
std::optional<Fix> findFix(const Finding& finding, const Investigation& investigation, const Engine& engine,
                           const Program& program, const std::stop_token& stop = {});

} // namespace rangelens
