#pragma once

#include "core/audit/examination.h"
#include "core/audit/pool.h"

namespace rangelens {

/// Adds up examinations. They must come in the order of their samples, so that every sum is repeatable.
class Ledger {
public:
    Ledger(std::shared_ptr<const Dataset> dataset, Role role, std::uint64_t seed);

    void add(Examination examination);
    Audit report() const;
    /// Why the code cannot be run, if it ran on no sample at all, and showed no fault before it stopped.
    const Problem* refusal() const { return hasRun_ || !refusal_ ? nullptr : &*refusal_; }

private:
    struct Pools {
        Index samples = 0;
        std::vector<ChannelPool> channels;
    };

    int numberOf(const std::string& form);
    void addFinding(Finding finding);
    void addGaps(Audit& audit) const;
    void findOddOnes(Audit& audit, bool ofMasks) const;

    Audit audit_;
    std::uint64_t seed_;
    /// Per sample, the forms of the image's and the mask's results.
    std::vector<std::pair<int, int>> resultForms_;
    /// By the number of channels.
    std::map<std::size_t, Pools> pools_;
    std::map<std::pair<double, std::string>, LabelCensus> labels_;
    std::optional<Problem> refusal_;
    bool hasRun_ = false;
};

} // namespace rangelens
