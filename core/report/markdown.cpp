#include "core/report/markdown.h"

#include "core/analysis/display/badges.h"
#include "core/report/diff.h"
#include "core/report/tables.h"
#include "core/report/terminal.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

std::string escapedMarkdown(std::string_view text) {
    constexpr std::string_view markup = "\\`*_[]<>|&~$#@!";
    std::string escaped;
    for (const char letter : text) {
        if (markup.contains(letter))
            escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

/// What a message has between backticks stays code.
std::string markdownProse(std::string_view message) {
    const std::string line = onOneLine(message);
    std::string_view rest = line;
    std::string prose;
    while (!rest.contains("``")) {
        const std::size_t open = rest.find('`');
        const std::size_t close = open == std::string_view::npos ? open : rest.find('`', open + 1);
        if (close == std::string_view::npos)
            break;
        prose += escapedMarkdown(rest.substr(0, open));
        prose += rest.substr(open, close + 1 - open);
        rest.remove_prefix(close + 1);
    }
    return prose + escapedMarkdown(rest);
}

std::string fenced(std::string_view language, std::string_view code) {
    std::string fence = "```";
    while (code.contains(fence))
        fence += '`';
    return fmt::format("\n{0}{1}\n{2}{3}{0}\n", fence, language, code, code.ends_with('\n') ? "" : "\n");
}

std::string markdownRow(const TableRow& cells) {
    std::string row = "|";
    for (const std::string& cell : cells)
        row += ' ' + escapedMarkdown(onOneLine(cell)) + " |";
    return row + '\n';
}

std::string markdownHeading(const char* title, const TableRow& columns) {
    return fmt::format("\n### {}\n\n", title) + markdownRow(columns) + markdownRow(TableRow(columns.size(), "---"));
}

std::string markdownStages(const Review& review) {
    std::string table = markdownHeading("Stages", {"Stage", "Line", "Step", "Kind", "Dtype", "Shape", "Range"});
    for (std::size_t i = 0; i < review.statistics.size(); ++i) {
        const Stage& stage = review.trace.stages[i];
        const Badges badges = badgesOf(stage.value, review.statistics[i]);
        table +=
            markdownRow({std::to_string(i), stage.site.whole.isWritten() ? std::to_string(stage.site.whole.line) : "",
                         stage.drawn.empty() ? stage.title : stage.title + " (" + stage.drawn + ")", badges.kind,
                         badges.dtype, badges.shape + " (" + badges.axes + ")", badges.range});
    }
    return table;
}

TableRow figuresOf(std::size_t stage, const ChannelStatistics& channel) {
    const auto figure = [](std::optional<double> number) { return number ? formatNumber(*number, 4) : "-"; };
    return {std::to_string(stage),
            channel.name,
            channel.range ? formatRange(*channel.range) : "-",
            figure(channel.mean),
            figure(channel.deviation),
            formatCount(channel.nan),
            formatCount(channel.infinite)};
}

std::string markdownFigures(const Review& review) {
    constexpr std::size_t mostChannels = 8;
    std::string table = markdownHeading("Figures", {"Stage", "Channel", "Range", "Mean", "Std", "NaN", "Inf"});
    for (std::size_t i = 0; i < review.statistics.size(); ++i) {
        const std::vector<ChannelStatistics>& channels = review.statistics[i].channels;
        for (std::size_t c = 0; c < std::min(channels.size(), mostChannels); ++c)
            table += markdownRow(figuresOf(i, channels[c]));
        if (channels.size() > mostChannels)
            table += markdownRow({std::to_string(i), fmt::format("and {} more", channels.size() - mostChannels)});
    }
    return table;
}

std::string markdownFinding(const Finding& finding, const Trace& trace) {
    std::string text =
        fmt::format("\n**{}: {}**, at {} {}. {}\n", nameOf(finding.severity), finding.id,
                    finding.span.isWritten() ? "line" : "stage",
                    finding.span.isWritten() ? finding.span.line : finding.stage, markdownProse(finding.message));
    if (finding.of > 1)
        text += fmt::format("\nIn {}, the first with the seed {}.\n", drawsText(finding), finding.seed);
    for (const Finding& consequence : finding.consequences)
        text += "\nThen: " + markdownProse(consequence.message) + '\n';
    if (!finding.fix)
        return text;
    std::string diff;
    for (const DiffLine& line : diffLines(trace.code, finding.fix->code))
        diff += (line.change == DiffLine::Change::Added ? '+' : '-') + line.text + '\n';
    return text + "\nFix: " + markdownProse(finding.fix->summary) + ".\n" + fenced("diff", diff);
}

} // namespace

std::string toMarkdown(const Review& review, std::string_view fileName) {
    const Trace& trace = review.trace;
    std::string text = "## RangeLens report: " + escapedMarkdown(onOneLine(fileName)) + '\n';
    if (!trace.code.empty())
        text += fenced("python", trace.code);
    if (!trace.stages.empty())
        text += markdownStages(review) + markdownFigures(review);
    text += "\n### Findings\n";
    if (trace.problem)
        text += fmt::format("\n**{} stops here:** {}\n",
                            trace.problem->cause == Problem::Cause::Raises ? "Python" : "RangeLens",
                            markdownProse(trace.problem->describe()));
    for (const Finding& finding : review.findings)
        text += markdownFinding(finding, trace);
    for (const Unchecked& gap : review.unchecked)
        text += fmt::format("\n**Not checked: {}.** {}\n", gap.id, markdownProse(gap.why));
    return review.isClean() && !trace.problem ? text + "\nNone.\n" : text;
}

} // namespace rangelens
