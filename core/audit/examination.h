#pragma once

#include "core/analysis/labels/role.h"
#include "core/audit/audit.h"
#include "core/findings/diagnose.h"

#include <algorithm>

namespace rangelens {

/// What the audit learns from one sample. It holds no pixels.
struct Examination {
    struct File {
        /// Empty if it was not read.
        std::string form;
        /// That of what the program makes of it. Empty if it makes nothing.
        std::string resultForm;
    };

    std::uint64_t seed = 0;
    File image;
    File mask;
    SampleRecord record;
    std::vector<ChannelStatistics> channels;
    /// Each label's value, text and pixels.
    std::vector<std::tuple<double, std::string, Index>> labels;
    /// With no draws if the code was not run.
    Diagnosis diagnosis = {.draws = 0};
    /// Set if the code itself cannot be run, at least on this sample.
    std::optional<Problem> refusal;
    /// Whether RangeLens had to give up on it, for that or another reason.
    bool isUnanswered = false;
    bool isRandom = false;
};

/// What is the same for all samples.
struct AuditPlan {
    const Dataset& dataset;
    const AuditRequest& request;
    RoleGuess role;

    /// With the sample's own seed, and its share of the draws.
    Program programFor(std::size_t sample) const;
    Inputs inputsFor(std::size_t sample) const;
    const Engine& engineFor(const Inputs& inputs) const;

    /// The samples that lack no partner.
    Index usable = std::ranges::count_if(dataset.samples, [this](auto& files) { return dataset.isUsable(files); });
};

/// Never throws.
/// `opened` is the sample's image if that is open already, or else null.
Examination examine(const AuditPlan& plan, std::size_t sample, std::shared_ptr<const InputFile> opened);

} // namespace rangelens
