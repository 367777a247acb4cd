#include "core/analysis/number_text.h"
#include "core/array/listing.h"
#include "core/audit/audit.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

std::vector<std::pair<std::string, Index>> commonestFirst(const std::map<std::string, Index>& counts) {
    std::vector<std::pair<std::string, Index>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, [](auto& left, auto& right) { return left.second > right.second; });
    return sorted;
}

} // namespace

Index Audit::sampleCount() const {
    return std::count_if(dataset->samples.begin(), dataset->samples.begin() + std::ssize(records),
                         [](const SampleFiles& files) { return !files.image.empty(); });
}

const std::string& Audit::fileAt(const AuditFinding& finding, AuditFinding::Place place) const {
    const SampleFiles& files = dataset->samples[place.sample];
    return finding.isAboutMask ? files.mask : files.image;
}

std::vector<std::pair<std::string, Index>> Audit::countForms(bool ofMasks) const {
    std::map<std::string, Index> counts;
    for (const SampleRecord& record : records)
        if (const int form = ofMasks ? record.maskForm : record.form; form >= 0)
            ++counts[forms[form]];
    return commonestFirst(counts);
}

std::vector<std::pair<std::string, Index>> Audit::countSizes() const {
    std::map<std::string, Index> counts;
    for (const SampleRecord& record : records)
        if (record.form >= 0)
            ++counts[fmt::format("{}×{}", record.width, record.height)];
    return commonestFirst(counts);
}

std::string Audit::normalizeLine() const {
    if (channels.empty() || !std::ranges::all_of(channels, [](auto& channel) { return channel.mean.has_value(); }))
        return {};
    return fmt::format("Normalize(mean=[{}], std=[{}])",
                       listed(channels, [](auto& channel) { return formatNumber(*channel.mean, 4); }),
                       listed(channels, [](auto& channel) { return formatNumber(*channel.deviation, 4); }));
}

} // namespace rangelens
