#pragma once

#include "core/audit/audit.h"

namespace rangelens {

/// What the audit learns from one sample. It holds no pixels.
struct Examination {
    struct File {
        /// Empty if it was not read.
        std::string form;
        /// That of what the program makes of it. Empty if it makes nothing.
        std::string resultForm;
    };

    File image;
    File mask;
    SampleRecord record;
    std::vector<ChannelStatistics> channels;
    /// Each label's value, text and pixels.
    std::vector<std::tuple<double, std::string, Index>> labels;
    /// Each with whether it is about the mask.
    std::vector<std::pair<Finding, bool>> findings;
    /// Set if the code itself cannot be run, at least on this sample.
    std::optional<Problem> refusal;
};

/// Never throws.
/// `opened` is the sample's image if that is open already, or else null.
Examination examine(const Dataset& dataset, std::size_t sample, const AuditRequest& request, Role role,
                    std::shared_ptr<const InputFile> opened);

} // namespace rangelens
