#pragma once

#include "core/findings/rule.h"

namespace rangelens {

struct Report {
    const Rule* rule = nullptr;
    const Chain* chain = nullptr;
    Suspicion suspicion;

    int stage() const { return suspicion.link->index(); }
    Finding finding() const;
};

/// Every rule's report on every chain of a trace, unfolded. It refers to its arguments.
class Investigation {
public:
    Investigation(const Trace& trace, const Inputs& inputs, const Expectations& expectations,
                  std::span<const Statistics> statistics = {});
    Investigation(const Investigation&) = delete;
    Investigation& operator=(const Investigation&) = delete;
    ~Investigation() = default;

    /// Alarms first, each in the order of its stage.
    const std::vector<Report>& reports() const { return reports_; }

private:
    std::vector<Chain> chains_;
    Evidence evidence_;
    std::vector<Report> reports_;
};

} // namespace rangelens
