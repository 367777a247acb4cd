#pragma once

#include "core/analysis/statistics.h"
#include "core/audit/dataset.h"
#include "core/findings/finding.h"
#include "core/program/engine.h"

#include <functional>
#include <map>
#include <memory>

namespace rangelens {

struct AuditRequest {
    Program program;
    Expectations expectations = {};
    /// What the files are, in a dataset without masks. Empty to guess.
    std::optional<Role> role = {};
    /// Its `entry` and `axes` apply to every file.
    Inputs choices = {};
    /// Zero for every core.
    int jobs = 0;
    /// Null for the one that suits each file.
    const Engine* engine = nullptr;
};

/// One finding, for all the samples that have it.
struct AuditFinding {
    struct Place {
        std::uint32_t sample = 0;
        int stage = 0;
        /// The first that shows it on this sample.
        std::uint64_t seed = 0;
    };

    /// As it reads for the first of them. It holds no pixels.
    Finding finding;
    /// Whether it is about the samples' masks.
    bool isAboutMask = false;
    std::vector<Place> places;
};

/// What is kept of a sample.
struct SampleRecord {
    /// Indices into `Audit::forms`, or -1 for a file that was not read.
    int form = -1;
    int maskForm = -1;
    Index width = 0;
    Index height = 0;
    /// Of the result.
    std::optional<Interval> range;
};

struct LabelCensus {
    Index pixels = 0;
    Index files = 0;
};

struct Audit {
    std::shared_ptr<const Dataset> dataset;
    Role role = Role::Image;
    /// One per sample that is done, in order.
    std::vector<SampleRecord> records;
    /// The kinds of file, such as "PIL RGB, uint8", which `records` refer to.
    std::vector<std::string> forms;
    /// Of the images' results. Where those differ in their number of channels, of the commonest kind.
    std::vector<ChannelStatistics> channels;
    /// Of the masks' results, in rising order.
    std::vector<std::pair<std::string, LabelCensus>> labels;
    /// Alarms first.
    std::vector<AuditFinding> findings;
    std::vector<Unchecked> unchecked;
    /// The images on which RangeLens could not run the code.
    Index unanswered = 0;
    /// Over all samples.
    Index draws = 0;
    bool isRandom = false;

    bool isComplete() const { return records.size() == dataset->samples.size(); }
    /// The samples with an image.
    Index sampleCount() const;
    /// Relative to its folder.
    const std::string& fileAt(const AuditFinding& finding, AuditFinding::Place place) const;
    /// The commonest first.
    std::vector<std::pair<std::string, Index>> countForms(bool ofMasks) const;
    std::vector<std::pair<std::string, Index>> countSizes() const;
    /// `Normalize(mean=[...], std=[...])` for the results as they are. Empty without channels.
    std::string normalizeLine() const;
};

/// The inputs for one sample, as the audit opens them.
Inputs inputsOf(const Dataset& dataset, std::size_t sample, Role role, Inputs choices = {});

/// Gets how many samples are done, and can ask for the report so far. It is called for each sample, one call at a time.
using AuditListener = std::function<void(std::size_t done, const std::function<Audit()>& soFar)>;

/// Runs the program on every sample, the i-th with its seed plus i. After `stop` it gives what is done. Throws Refusal
/// if the program can run on none of them, and nothing was found before it stopped.
Audit auditDataset(std::shared_ptr<const Dataset> dataset, const AuditRequest& request,
                   const AuditListener& listener = {}, const std::stop_token& stop = {});

} // namespace rangelens
