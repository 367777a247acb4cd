#include "core/analysis/number_text.h"
#include "core/report/audit_reports.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

/// A spreadsheet would run a cell that starts like a formula, so such a cell gets an apostrophe.
std::string csvText(std::string_view text) {
    std::string cell = !text.empty() && std::string_view("=+-@\t\r").contains(text.front()) ? "\"'" : "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return text.empty() ? "" : cell + '"';
}

} // namespace

std::string toCsv(const Audit& audit) {
    std::vector<std::string> ids(audit.records.size());
    std::vector<std::string_view> severities(audit.records.size());
    for (const AuditFinding& group : audit.findings) {
        for (const AuditFinding::Place place : group.places) {
            ids[place.sample] += (ids[place.sample].empty() ? "" : " ") + group.finding.id;
            if (severities[place.sample].empty())
                severities[place.sample] = nameOf(group.finding.severity);
        }
    }
    std::string csv = "file,mask,form,mask_form,width,height,min,max,severity,findings\r\n";
    const auto formText = [&](int form) { return form < 0 ? "" : csvText(audit.forms[form]); };
    for (std::size_t i = 0; i < audit.records.size(); ++i) {
        const SampleRecord& record = audit.records[i];
        const SampleFiles& files = audit.dataset->samples[i];
        csv += fmt::format(
            "{},{},{},{},{},{},{},{}\r\n", csvText(files.image), csvText(files.mask), formText(record.form),
            formText(record.maskForm), record.form < 0 ? "," : fmt::format("{},{}", record.width, record.height),
            record.range ? formatNumber(record.range->low, 9) + ',' + formatNumber(record.range->high, 9) : ",",
            severities[i], ids[i]);
    }
    return csv;
}

} // namespace rangelens
