#include "core/audit/ledger.h"

#include "core/analysis/labels/label_counts.h"
#include "core/analysis/number_text.h"
#include "core/array/listing.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

/// The commonest form and its count, leaving out -1.
std::pair<int, Index> commonestOf(const std::map<int, Index>& counts) {
    std::pair<int, Index> best = {-1, 0};
    for (const auto& [form, count] : counts)
        if (form >= 0 && count > best.second)
            best = {form, count};
    return best;
}

} // namespace

Ledger::Ledger(std::shared_ptr<const Dataset> dataset, Role role, std::uint64_t seed)
    : audit_{std::move(dataset), role}, seed_(seed) {}

int Ledger::numberOf(const std::string& form) {
    if (form.empty())
        return -1;
    std::vector<std::string>& forms = audit_.forms;
    const auto known = std::ranges::find(forms, form) - forms.begin();
    if (known == std::ssize(forms))
        forms.push_back(form);
    return static_cast<int>(known);
}

void Ledger::addFinding(Finding finding) {
    const AuditFinding::Place place{static_cast<std::uint32_t>(audit_.records.size()), finding.stage, finding.seed};
    const bool isAboutMask = finding.source == Source::Mask && audit_.dataset->hasMasks();
    auto same = std::ranges::find_if(audit_.findings, [&](const AuditFinding& known) {
        return known.finding.id == finding.id && known.finding.span == finding.span &&
               known.isAboutMask == isAboutMask && known.finding.isAlarm() == finding.isAlarm();
    });
    if (same == audit_.findings.end()) {
        audit_.findings.push_back({std::move(finding), isAboutMask, {place}});
        return;
    }
    same->finding.severity = std::max(same->finding.severity, finding.severity);
    if (same->places.back().sample != place.sample) {
        same->places.push_back(place);
        same->finding.count += finding.count;
    }
}

void Ledger::add(Examination examination) {
    Diagnosis& diagnosis = examination.diagnosis;
    const auto isInCode = [](const Finding& finding) {
        return finding.isAlarm() && finding.span.isWritten() && finding.id != "not-checked";
    };
    hasRun_ = hasRun_ || std::ranges::any_of(diagnosis.findings, isInCode);
    for (Finding& finding : diagnosis.findings)
        addFinding(std::move(finding));
    // Their reasons may name a file's own numbers, and so be as many as the files.
    constexpr std::size_t mostGaps = 20;
    for (Unchecked& gap : diagnosis.unchecked)
        if (audit_.unchecked.size() < mostGaps)
            addUnchecked(audit_.unchecked, std::move(gap));
    audit_.unanswered += examination.isUnanswered ? 1 : 0;
    audit_.isRandom = audit_.isRandom || examination.isRandom;
    audit_.draws += std::max<Index>(diagnosis.draws, 1);
    if (!examination.channels.empty()) {
        Pools& pools = pools_[examination.channels.size()];
        ++pools.samples;
        pools.channels.resize(examination.channels.size());
        for (std::size_t i = 0; i < pools.channels.size(); ++i)
            pools.channels[i].add(examination.channels[i]);
    }
    // Blended labels could be endlessly many, and a finding says so.
    for (auto& [value, text, pixels] : examination.labels) {
        const std::pair key(value, std::move(text));
        if (labels_.size() < mostLabels || labels_.contains(key)) {
            LabelCensus& census = labels_[key];
            census.pixels += pixels;
            ++census.files;
        }
    }
    if (!refusal_)
        refusal_ = examination.refusal;
    hasRun_ = hasRun_ || (!examination.refusal && !examination.image.form.empty() &&
                          (!audit_.dataset->hasMasks() || !examination.mask.form.empty()));
    examination.record.form = numberOf(examination.image.form);
    examination.record.maskForm = numberOf(examination.mask.form);
    audit_.records.push_back(examination.record);
    const int resultForm = numberOf(examination.image.resultForm);
    resultForms_.emplace_back(resultForm, numberOf(examination.mask.resultForm));
}

/// An odd file is harmless if the code makes the same of it as of the others, as `convert("RGB")` does.
void Ledger::findOddOnes(Audit& audit, bool ofMasks) const {
    const auto formAt = [&](std::size_t i) { return ofMasks ? audit.records[i].maskForm : audit.records[i].form; };
    const auto resultAt = [&](std::size_t i) { return ofMasks ? resultForms_[i].second : resultForms_[i].first; };
    std::map<int, Index> forms;
    std::map<int, Index> results;
    for (std::size_t i = 0; i < audit.records.size(); ++i) {
        ++forms[formAt(i)];
        ++results[resultAt(i)];
    }
    const auto [usual, usualCount] = commonestOf(forms);
    const int usualResult = commonestOf(results).first;
    std::map<std::pair<int, bool>, std::vector<AuditFinding::Place>> odd;
    for (std::size_t i = 0; i < audit.records.size(); ++i)
        if (formAt(i) >= 0 && formAt(i) != usual)
            odd[{formAt(i), resultAt(i) == usualResult && usualResult >= 0}].push_back(
                {static_cast<std::uint32_t>(i), 0, seed_ + i});
    for (auto& [kind, places] : odd) {
        const std::string message =
            fmt::format("This {} is {}, while {} {} {}. {}", ofMasks ? "mask" : "file", audit.forms[kind.first],
                        formatCount(usualCount), usualCount == 1 ? "other is" : "others are", audit.forms[usual],
                        kind.second ? "The code makes the same kind of result from both."
                                    : "They will not fit into one batch, or mean the same.");
        audit.findings.push_back({{"odd-one-out", kind.second ? Severity::Info : Severity::Warning, 0, {}, message},
                                  ofMasks,
                                  std::move(places)});
    }
}

void Ledger::addGaps(Audit& audit) const {
    const auto addFiles = [&](const std::vector<std::string>& names, std::string_view why) {
        constexpr std::size_t named = 10;
        if (!names.empty())
            audit.unchecked.push_back({"files", fmt::format("{} {} left out, {}: {}", formatCount(std::ssize(names)),
                                                            names.size() == 1 ? "file was" : "files were", why,
                                                            listed(names, {}, ", ", named))});
    };
    const Dataset& dataset = *audit.dataset;
    if (audit.unanswered > 0)
        audit.unchecked.push_back({"files", fmt::format("RangeLens could not run the code on {} of the files.",
                                                        formatCount(audit.unanswered))});
    audit.unanswered += std::ssize(dataset.unreadFormats);
    addFiles(dataset.unreadFormats, "since RangeLens does not read the format");
    addFiles(dataset.unknownKinds, "being of an unknown kind");
    addFiles(dataset.strayMasks, "as masks among images");
}

Audit Ledger::report() const {
    Audit audit = audit_;
    const auto commonest = std::ranges::max_element(
        pools_, [](auto& left, auto& right) { return left.second.samples < right.second.samples; });
    for (std::size_t i = 0; commonest != pools_.end() && i < commonest->first; ++i)
        audit.channels.push_back(commonest->second.channels[i].figures());
    for (const auto& [label, census] : labels_)
        audit.labels.emplace_back(label.second, census);
    // That some files hide a bug is no news where others show it.
    std::erase_if(audit.findings, [&](const AuditFinding& note) {
        return !note.finding.isAlarm() && std::ranges::any_of(audit_.findings, [&](const AuditFinding& other) {
            return other.finding.isAlarm() && other.finding.id == note.finding.id &&
                   other.finding.span == note.finding.span;
        });
    });
    findOddOnes(audit, false);
    findOddOnes(audit, true);
    addGaps(audit);
    for (AuditFinding& group : audit.findings) {
        Finding& finding = group.finding;
        if (finding.id == "unpaired" && audit.dataset->isPartlyLabelled())
            finding.severity = Severity::Warning;
        const Index count = std::max(finding.count, std::ssize(group.places));
        finding.setDraws(count, std::max(count, audit.draws), group.places.front().seed);
    }
    std::ranges::stable_sort(audit.findings, [](const AuditFinding& left, const AuditFinding& right) {
        return std::pair(left.finding.severity, left.places.size()) >
               std::pair(right.finding.severity, right.places.size());
    });
    return audit;
}

} // namespace rangelens
