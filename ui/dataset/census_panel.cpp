#include "ui/dataset/census_panel.h"

#include "core/audit/audit.h"
#include "ui/dataset/bar_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>

namespace rangelens::ui {
namespace {

void addPooledChannel(QBoxLayout* column, const ChannelStatistics& channel) {
    const Histogram& bins = channel.histogram;
    std::vector<BarChart::Bar> bars;
    for (const Index count : bins.counts) {
        const double share =
            static_cast<double>(bars.size()) / std::max(static_cast<double>(bins.counts.size()) - 1, 1.0);
        const QString value = numberText(std::lerp(bins.low, bins.high, share), 4);
        bars.push_back({value, count, CensusPanel::tr("About %1: %2 pixels").arg(value, countText(count))});
    }
    column->addWidget(makeLabel(
        CensusPanel::tr("%1   mean %2   std %3")
            .arg(QString::fromStdString(channel.name), numberText(*channel.mean, 4), numberText(*channel.deviation, 4)),
        "figure"));
    column->addWidget(new BarChart(std::move(bars), channel.name));
}

void addPooledValues(QBoxLayout* column, const Audit& audit) {
    const QString line = QString::fromStdString(audit.normalizeLine());
    if (line.isEmpty())
        return;
    column->addWidget(makeLabel(CensusPanel::tr("VALUES OF THE RESULTS"), "section"));
    constexpr std::size_t mostCharts = 4;
    for (const ChannelStatistics& channel :
         std::span(audit.channels).first(std::min(audit.channels.size(), mostCharts)))
        addPooledChannel(column, channel);
    QToolButton* copy = makeButton(CensusPanel::tr("Copy as Normalize(…)"), line, {}, "outlined");
    QObject::connect(copy, &QToolButton::clicked, copy, [line] { QGuiApplication::clipboard()->setText(line); });
    column->addWidget(copy);
    column->addSpacing(8);
}

void addLabelCensus(QBoxLayout* column, const Audit& audit) {
    for (const bool byFiles : {false, true}) {
        std::vector<BarChart::Bar> bars;
        bars.reserve(audit.labels.size());
        for (const auto& [label, census] : audit.labels) {
            const QString name = QString::fromStdString(label);
            bars.push_back({name, byFiles ? census.files : census.pixels,
                            CensusPanel::tr("Label %1: %2 pixels in %3 files")
                                .arg(name, countText(census.pixels), countText(census.files))});
        }
        column->addWidget(
            makeLabel(byFiles ? CensusPanel::tr("FILES PER LABEL") : CensusPanel::tr("PIXELS PER LABEL"), "section"));
        column->addWidget(new BarChart(std::move(bars), {}));
        column->addSpacing(8);
    }
}

void addFileCounts(QBoxLayout* column, const QString& heading,
                   const std::vector<std::pair<std::string, Index>>& counts) {
    constexpr std::size_t mostRows = 4;
    if (counts.empty())
        return;
    column->addWidget(makeLabel(heading, "section"));
    for (const auto& [name, count] : std::span(counts).first(std::min(counts.size(), mostRows))) {
        auto* row = new QHBoxLayout;
        row->addWidget(makeLabel(QString::fromStdString(name), "figure"), 1);
        row->addWidget(makeLabel(countText(count), "figure"));
        column->addLayout(row);
    }
    if (counts.size() > mostRows)
        column->addWidget(makeLabel(CensusPanel::tr("and %1 more").arg(counts.size() - mostRows), "muted"));
    column->addSpacing(8);
}

} // namespace

void CensusPanel::showAudit(const Audit& audit) {
    const int position = verticalScrollBar()->value();
    QBoxLayout* column = makeColumn(makeScrolled(this), {14, 0, 4, 0}, 4);
    addPooledValues(column, audit);
    if (!audit.labels.empty())
        addLabelCensus(column, audit);
    addFileCounts(column, tr("KINDS OF FILE"), audit.countForms(false));
    addFileCounts(column, tr("KINDS OF MASK"), audit.countForms(true));
    addFileCounts(column, tr("SIZES"), audit.countSizes());
    column->addStretch();
    widget()->adjustSize();
    verticalScrollBar()->setValue(position);
}

} // namespace rangelens::ui
