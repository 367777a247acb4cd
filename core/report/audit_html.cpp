#include "core/analysis/number_text.h"
#include "core/audit/preview.h"
#include "core/report/audit_reports.h"
#include "core/report/diff.h"
#include "core/report/tables.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::string_view htmlHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>RangeLens audit</title>
<style>
:root { color-scheme: light dark; --line: #8884; --muted: #778; --accent: #4c6ef5 }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem } h3 { margin: 0 } small, th, figcaption { color: var(--muted) }
section { border: 1px solid var(--line); border-left: 5px solid var(--muted); border-radius: 8px; padding: .8rem 1rem; margin: .8rem 0 }
.error { border-left-color: #e03131 } .warning { border-left-color: #f08c00 }
.row { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: start }
figure { margin: 0; font-size: 12px } .thumb { width: 112px } .thumb img { width: 112px; height: 84px; object-fit: contain; background: var(--line) }
pre { background: #8882; padding: .6rem; border-radius: 6px; white-space: pre-wrap } del { color: #e03131; text-decoration: none } ins { color: #2f9e44; text-decoration: none }
table { border-collapse: collapse } th { text-align: left; font-weight: 500 } td, th { padding: .1rem 1rem .1rem 0; overflow-wrap: normal }
.bar { background: var(--accent); height: .7rem; min-width: 1px } svg { fill: var(--accent); border-bottom: 1px solid var(--line); display: block }
</style>
)";

std::string htmlText(std::string_view text) {
    std::string html;
    for (const char letter : text) {
        if (!std::string_view("<>&\"'").contains(letter))
            html += letter;
        else
            html += fmt::format("&#{};", static_cast<int>(letter));
    }
    return html;
}

/// Backticks mark code.
std::string htmlProse(std::string_view text) {
    std::string html = htmlText(text);
    for (std::size_t open = 0;
         (open = html.find('`')) != std::string::npos && html.find('`', open + 1) != std::string::npos;)
        html.replace(html.find('`', open + 1), 1, "</code>").replace(open, 1, "<code>");
    return html;
}

std::string pngAddress(const Preview& preview) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(preview.width),
                    .height = static_cast<png_uint_32>(preview.height),
                    .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::vector<unsigned char> bytes(size + 2);
    png_image_write_to_memory(&image, bytes.data(), &size, 0, preview.pixels.data(), 0, nullptr);
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string address = "data:image/png;base64,";
    for (std::size_t bit = 0; bit < 8 * size; bit += 6)
        address += digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63];
    return address;
}

std::string thumbnailHtml(const std::filesystem::path& folder, const std::string& name, Role role) {
    const Preview preview = previewOf(InputFile(folder / name), role, 160);
    return fmt::format(R"(<figure class="thumb">{}<figcaption>{}</figcaption></figure>)",
                       preview.pixels.empty() ? "" : R"(<img alt="" src=")" + pngAddress(preview) + "\">",
                       htmlText(name));
}

std::string findingHtml(const Audit& audit, const AuditFinding& group, const std::string& code) {
    const Finding& finding = group.finding;
    std::string html = fmt::format(R"(<section class="{0}"><h3>{1} <small>{0}, {2}{3}</small></h3><p>{4}</p>)",
                                   nameOf(finding.severity), finding.id, reachOf(audit, group),
                                   finding.span.isWritten() ? fmt::format(", line {}", finding.span.line) : "",
                                   htmlProse(finding.message));
    if (finding.fix) {
        html += "<p>Fix: " + htmlProse(finding.fix->summary) + ".</p><pre>";
        for (const DiffLine& line : diffLines(code, finding.fix->code))
            html += line.change == DiffLine::Change::Added ? "<ins>+ " + htmlText(line.text) + "</ins>\n"
                                                           : "<del>- " + htmlText(line.text) + "</del>\n";
        html += "</pre>";
    }
    if (audit.isRandom && group.finding.span.isWritten())
        html += fmt::format("<p>In {}, the first with the seed {}.</p>", drawsText(group.finding), group.finding.seed);
    constexpr std::size_t pictured = 6;
    html += R"(<div class="row">)";
    for (std::size_t i = 0; i < std::min(group.places.size(), pictured); ++i)
        html += thumbnailHtml(group.isAboutMask ? audit.dataset->maskFolder : audit.dataset->folder,
                              audit.fileAt(group, group.places[i]), group.isAboutMask ? Role::Mask : audit.role);
    html += "</div>";
    if (group.places.size() > pictured) {
        html += "<details><summary>Every file</summary><pre>";
        for (const AuditFinding::Place place : group.places)
            html += htmlText(audit.fileAt(group, place)) + '\n';
        html += "</pre></details>";
    }
    return html + "</section>\n";
}

std::string histogramHtml(const ChannelStatistics& channel) {
    const std::vector<Index>& counts = channel.histogram.counts;
    if (!channel.range)
        return {};
    const auto tallest = static_cast<double>(*std::ranges::max_element(counts));
    std::string bars;
    for (std::size_t bin = 0; bin < counts.size(); ++bin)
        bars += fmt::format("M{} 100h1v{:.1f}h-1z", bin, -100 * static_cast<double>(counts[bin]) / tallest);
    return fmt::format(
        R"(<figure><b>{}</b><svg width="280" height="100" viewBox="0 0 {} 100" preserveAspectRatio="none" role="img" )"
        R"(aria-label="Histogram"><path d="{}"/></svg><figcaption>{}, mean {}, std {}</figcaption></figure>)",
        htmlText(channel.name), counts.size(), bars, formatRange(*channel.range), formatNumber(*channel.mean, 4),
        formatNumber(*channel.deviation, 4));
}

std::string barsHtml(std::string_view heading, std::string_view unit,
                     const std::vector<std::pair<std::string, Index>>& rows, std::size_t most) {
    if (rows.empty())
        return {};
    const Index largest =
        std::ranges::max_element(rows, [](auto& left, auto& right) { return left.second < right.second; })->second;
    std::string html = fmt::format("<table><tr><th>{}<th>{}<th>", heading, unit);
    for (std::size_t i = 0; i < std::min(rows.size(), most); ++i)
        html += fmt::format(R"(<tr><td>{}<td>{}<td><div class="bar" style="width:{:.0f}px"></div>)",
                            htmlText(rows[i].first), formatCount(rows[i].second),
                            90.0 * static_cast<double>(rows[i].second) / static_cast<double>(largest));
    return html +
           (rows.size() > most ? fmt::format("<tr><td colspan=3><small>and {} more</small>", rows.size() - most) : "") +
           "</table>\n";
}

} // namespace

std::string toHtml(const Audit& audit, const std::string& code) {
    std::string html =
        fmt::format("{}<h1>Audit of {}</h1><p>{}</p>{}\n", htmlHead, htmlText(audit.dataset->folder.string()),
                    summaryOf(audit), code.empty() ? "" : "<pre>" + htmlText(code) + "</pre>");
    for (const AuditFinding& group : audit.findings)
        html += findingHtml(audit, group, code);
    html += audit.unchecked.empty() ? "" : "<h2>Not checked</h2>";
    for (const Unchecked& gap : audit.unchecked)
        html += fmt::format("<p><b>{}</b>: {}</p>\n", gap.id, htmlText(gap.why));
    if (!audit.channels.empty()) {
        html += R"(<h2>Values of the results</h2><div class="row">)";
        for (const ChannelStatistics& channel : audit.channels)
            html += histogramHtml(channel);
        html += "</div><pre>" + audit.normalizeLine() + "</pre>\n";
    }
    std::vector<std::pair<std::string, Index>> pixels;
    std::vector<std::pair<std::string, Index>> files;
    for (const auto& [label, census] : audit.labels) {
        pixels.emplace_back(label, census.pixels);
        files.emplace_back(label, census.files);
    }
    constexpr std::size_t listedLabels = 256;
    if (!pixels.empty())
        html += R"(<h2>Labels</h2><div class="row">)" + barsHtml("Label", "Pixels", pixels, listedLabels) +
                barsHtml("Label", "Files", files, listedLabels) + "</div>";
    constexpr std::size_t mostKinds = 10;
    html += R"(<h2>Files</h2><div class="row">)" + barsHtml("Kind", "Files", audit.countForms(false), mostKinds) +
            barsHtml("Kind of mask", "Files", audit.countForms(true), mostKinds) +
            barsHtml("Size", "Files", audit.countSizes(), mostKinds) + R"(</div><p><div class="row">)";
    constexpr std::size_t examples = 7;
    for (std::size_t i = 0; i < std::min(examples, audit.records.size()); ++i)
        if (const std::string& name =
                audit.dataset->samples[i * audit.records.size() / std::min(examples, audit.records.size())].image;
            !name.empty())
            html += thumbnailHtml(audit.dataset->folder, name, audit.role);
    return html + "</div></html>\n";
}

} // namespace rangelens
