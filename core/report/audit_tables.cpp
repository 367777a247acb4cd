#include "core/analysis/number_text.h"
#include "core/array/listing.h"
#include "core/report/audit_reports.h"
#include "core/report/tables.h"
#include "core/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

std::string counted(Index count, std::string_view noun) {
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

/// The first rows under a heading, and how many more there are.
std::string shortTable(std::vector<TableRow> rows, std::size_t most) {
    if (rows.size() < 2)
        return {};
    const std::size_t all = rows.size() - 1;
    rows.resize(std::min(all, most) + 1);
    return '\n' + layOutTable(rows, "lrr") + moreRowsText(all, most);
}

std::string censusTable(const std::string& heading, const std::vector<std::pair<std::string, Index>>& counts) {
    std::vector<TableRow> rows = {{heading, "Files", ""}};
    for (const auto& [name, count] : counts)
        rows.push_back({name, formatCount(count), ""});
    return shortTable(std::move(rows), 5);
}

std::string filesText(const Audit& audit, const AuditFinding& group) {
    constexpr std::size_t named = 5;
    std::string text;
    for (std::size_t i = 0; i < std::min(group.places.size(), named); ++i)
        text += "   " + onOneLine(audit.fileAt(group, group.places[i])) + '\n';
    return text + (group.places.size() > named
                       ? fmt::format("   and {} more; --json and --csv list them all\n",
                                     formatCount(static_cast<Index>(group.places.size() - named)))
                       : "");
}

} // namespace

std::string summaryOf(const Audit& audit) {
    std::vector<std::string> found;
    for (const auto& [severity, noun] :
         {std::pair{Severity::Error, "error"}, {Severity::Warning, "warning"}, {Severity::Info, "note"}}) {
        const auto hasIt = [wanted = severity](const AuditFinding& group) { return group.finding.severity == wanted; };
        if (const Index count = std::ranges::count_if(audit.findings, hasIt); count > 0)
            found.push_back(counted(count, noun));
    }
    if (!audit.unchecked.empty())
        found.emplace_back("not all checked");
    return fmt::format("{}{}{}: {}", counted(audit.sampleCount(), audit.role == Role::Mask ? "mask" : "image"),
                       audit.dataset->hasMasks() ? " with masks" : "", audit.isComplete() ? "" : " so far",
                       found.empty() ? "no findings" : listed(found));
}

std::string reachOf(const Audit& audit, const AuditFinding& finding) {
    const bool isAll = finding.places.size() == audit.records.size() && finding.places.size() > 1;
    return (isAll ? "all " : "") + counted(std::ssize(finding.places), finding.isAboutMask ? "mask" : "file");
}

std::string toTables(const Audit& audit, const std::string& code) {
    std::string text = summaryOf(audit) + '\n' + censusTable("Kind", audit.countForms(false)) +
                       censusTable("Kind of mask", audit.countForms(true)) + censusTable("Size", audit.countSizes());
    if (!audit.channels.empty())
        text += "\nAll pixels of the results\n" + channelTable({audit.channels}) + "   " + audit.normalizeLine() + '\n';
    std::vector<TableRow> labels = {{"Label", "Pixels", "Files"}};
    for (const auto& [label, census] : audit.labels)
        labels.push_back({label, formatCount(census.pixels), formatCount(census.files)});
    text += shortTable(std::move(labels), 40);
    for (const AuditFinding& group : audit.findings) {
        const Span& span = group.finding.span;
        text += findingText(group.finding,
                            "in " + reachOf(audit, group) +
                                (span.isWritten() ? fmt::format(", at line {}", span.line) : ""),
                            code, audit.isRandom && span.isWritten()) +
                filesText(audit, group);
    }
    return text + uncheckedText(audit.unchecked);
}

} // namespace rangelens
