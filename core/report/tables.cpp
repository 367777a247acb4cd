#include "core/report/tables.h"

#include "core/analysis/display/badges.h"
#include "core/array/listing.h"
#include "core/report/diff.h"
#include "core/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

constexpr std::size_t listedChannels = 16;
constexpr std::size_t sparklineWidth = 32;

std::string stageTable(const Inspection& inspection, std::optional<int> culprit) {
    std::vector<TableRow> rows{{"#", "Line", "Step", "Kind", "Dtype", "Shape", "Axes", "Range", ""}};
    for (int i = 0; i < std::ssize(inspection.statistics); ++i) {
        const Stage& stage = inspection.trace.stages[i];
        const Badges badges = badgesOf(stage.value, inspection.statistics[i]);
        std::vector<std::string> notes = badges.alerts;
        if (i == culprit)
            notes.emplace_back("← cause");
        rows.push_back({std::to_string(i), stage.site.whole.isWritten() ? std::to_string(stage.site.whole.line) : "",
                        onOneLine(stage.title, 24), badges.kind, badges.dtype, badges.shape, badges.axes, badges.range,
                        listed(notes, {}, " ")});
    }
    return layOutTable(rows, "rrlllllll");
}

/// The histogram in block characters. A bar with anything in it never looks empty.
std::string sparkline(const std::vector<Index>& counts) {
    constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const std::size_t binsPerBar = (counts.size() + sparklineWidth - 1) / sparklineWidth;
    std::vector<Index> bars;
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        bars.resize(bin / binsPerBar + 1);
        bars.back() += counts[bin];
    }
    const Index tallest = bars.empty() ? 0 : std::ranges::max(bars);
    std::string line;
    for (const Index bar : bars)
        line += bar == 0 ? " " : blocks[(bar * std::ssize(blocks) - 1) / tallest];
    return line;
}

TableRow channelRow(const ChannelStatistics& channel) {
    const auto figure = [&](std::optional<double> number) {
        return channel.range && number ? formatNumber(*number, 4) : "-";
    };
    const auto ifAny = [](Index count) { return count > 0 ? formatCount(count) : ""; };
    const Interval range = channel.range.value_or(Interval{});
    return {channel.name,
            figure(range.low),
            figure(range.high),
            figure(channel.mean),
            figure(channel.deviation),
            ifAny(channel.nan),
            ifAny(channel.infinite),
            sparkline(channel.histogram.counts)};
}

std::string sourcesText(const LabelTable& table, const std::vector<double>& sources) {
    constexpr std::size_t listedSources = 6;
    return listed(sources, [&](double source) { return table.sourceText(source); }, ", ", listedSources);
}

/// Neighbouring labels of one class, which differ only by what rounding did to floats.
struct LabelGroup {
    const Label* first = nullptr;
    Index values = 0;
    Index pixels = 0;
};

std::vector<LabelGroup> classGroupsOf(const LabelTable& table) {
    std::vector<LabelGroup> groups;
    for (const Label& label : table.labels) {
        if (label.isInvented)
            continue;
        const Label* first = groups.empty() ? nullptr : groups.back().first;
        if (first == nullptr || label.sources.empty() || label.sources != first->sources ||
            !isFloat(table.map.ids.dtype()) || table.map.textOf(label.value) != table.map.textOf(first->value))
            groups.push_back({&label});
        ++groups.back().values;
        groups.back().pixels += label.pixels;
    }
    return groups;
}

TableRow labelRow(const LabelTable& table, const LabelGroup& group) {
    const Label& label = *group.first;
    std::string origin = label.sources.empty() ? "added" : sourcesText(table, label.sources);
    if (label.isMerged())
        origin += " (merged)";
    if (group.values > 1)
        origin += fmt::format(" (as {} near-equal values)", group.values);
    return {(group.values > 1 ? "≈" : "") + table.map.textOf(label.value), formatCount(group.pixels),
            formatShare(group.pixels, table.pixels()), origin};
}

std::string labelTable(const LabelTable& table) {
    constexpr std::size_t listedLabels = 24;
    const std::vector<LabelGroup> groups = classGroupsOf(table);
    std::vector<TableRow> rows{{"Label", "Pixels", "Share", "In the file"}};
    for (const LabelGroup& group : std::span(groups).first(std::min(groups.size(), listedLabels)))
        rows.push_back(labelRow(table, group));
    if (const Index invented = table.inventedPixels(); invented > 0)
        rows.push_back({fmt::format("{} others", std::ranges::count_if(table.labels, &Label::isInvented)),
                        formatCount(invented), formatShare(invented, table.pixels()), "invented"});
    std::string text = layOutTable(rows, "rrrl", "   ") + moreRowsText(groups.size(), listedLabels, "   ");
    if (const std::vector<double> vanished = table.vanished(); !vanished.empty())
        text += "   Vanished: " + sourcesText(table, vanished) + '\n';
    return text;
}

std::string diagnosisText(const Review& review) {
    const Trace& trace = review.trace;
    std::string text;
    for (const Finding& finding : review.findings)
        text += findingText(finding,
                            finding.span.isWritten() ? fmt::format("at line {}", finding.span.line)
                            : finding.showsInStages  ? fmt::format("at stage {}", finding.stage)
                                                     : "in the file",
                            trace.code, finding.of > 1);
    if (!trace.stages.empty())
        text += uncheckedText(review.unchecked);
    if (review.isClean() && !trace.problem)
        text += review.draws > 1 ? fmt::format("\nNo findings in {} draws.\n", review.draws) : "\nNo findings.\n";
    return text;
}

} // namespace

std::string moreRowsText(std::size_t all, std::size_t shown, std::string_view indent) {
    return all > shown ? fmt::format("{}and {} more; --json lists them all\n", indent, all - shown) : "";
}

std::string channelTable(const Statistics& statistics) {
    const std::size_t shown = std::min(statistics.channels.size(), listedChannels);
    if (shown == 0)
        return {};
    std::vector<TableRow> rows{{"Channel", "Min", "Max", "Mean", "Std", "NaN", "Inf", "Histogram, min to max"}};
    for (std::size_t c = 0; c < shown; ++c)
        rows.push_back(channelRow(statistics.channels[c]));
    return layOutTable(rows, "lrrrrrrl", "   ") + moreRowsText(statistics.channels.size(), shown, "   ");
}

std::string drawsText(const Finding& finding) {
    return fmt::format("{} of {} draws", formatCount(finding.count), formatCount(finding.of));
}

std::string uncheckedText(const std::vector<Unchecked>& unchecked) {
    std::string text = unchecked.empty() ? "" : "\nNot checked\n";
    for (const Unchecked& gap : unchecked)
        text += layOutParagraph(gap.why, "   " + gap.id + ": ");
    return text;
}

std::string findingText(const Finding& finding, std::string_view place, std::string_view code, bool showsDraws) {
    std::string text = fmt::format("\n{}: {}, {}\n", nameOf(finding.severity), finding.id, place) +
                       layOutParagraph(finding.message, "   ");
    for (const Finding& consequence : finding.consequences)
        text += layOutParagraph(consequence.message, "   Then: ");
    if (showsDraws)
        text += fmt::format("   In {}. To repeat it: --seed {} --draws 1\n", drawsText(finding), finding.seed);
    if (!finding.fix)
        return text;
    text += layOutParagraph(finding.fix->summary + '.', "   Fix: ");
    for (const DiffLine& line : diffLines(code, finding.fix->code)) {
        const std::size_t indentation = std::min(line.text.find_first_not_of(" \t"), line.text.size());
        text += fmt::format("   {:>3} {} {}{}\n", line.number, line.change == DiffLine::Change::Added ? '+' : '-',
                            line.text.substr(0, indentation), onOneLine(line.text, 1000));
    }
    return text;
}

std::string toTables(const Review& review) {
    const Trace& trace = review.trace;
    const bool hasAlarm =
        !review.findings.empty() && review.findings.front().isAlarm() && review.findings.front().showsInStages;
    std::string text = trace.stages.empty()
                           ? ""
                           : stageTable(review, hasAlarm ? std::optional(review.findings.front().stage) : std::nullopt);
    for (std::size_t i = 0; i < trace.stages.size(); ++i) {
        const Stage& stage = trace.stages[i];
        text += fmt::format("\n{}  {}\n", i, onOneLine(stage.code.empty() ? stage.title : stage.code, 76));
        if (!stage.inferred.empty())
            text += layOutParagraph("By its values, it " + stage.inferred + '.', "   ");
        if (!stage.drawn.empty())
            text += layOutParagraph(stage.drawn, "   Drawn at random: ");
        text += channelTable(review.statistics[i]);
        if (review.labels[i])
            text += labelTable(*review.labels[i]);
    }
    if (trace.problem && trace.problem->cause == Problem::Cause::Raises)
        text += (text.empty() ? "" : "\n") + layOutParagraph("Python stops here. " + trace.problem->describe());
    text += diagnosisText(review);
    if (review.role == Role::Mask && !trace.stages.empty())
        text += "\nThe file was read as a mask. If it is a picture, add --as image.\n";
    return text;
}

std::string toTables(const RoundTrip& trip) {
    std::string text = trip.trace.stages.empty() ? "" : stageTable(Inspection(trip.trace), trip.culprit);
    if (!trip.verdict)
        return text;
    text += (text.empty() ? "" : "\n") + layOutParagraph(trip.headline);
    for (const std::string& sentence : trip.explanation)
        text += layOutParagraph(sentence, "- ");
    return text + uncheckedText(trip.trace.unchecked);
}

} // namespace rangelens
