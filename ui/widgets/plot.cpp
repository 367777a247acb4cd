#include "ui/widgets/plot.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <qcustomplot.h>

namespace rangelens {
namespace {

/// Leaves room for marks at the ends, and gives a single value an extent.
QCPRange paddedRange(double low, double high) {
    const double margin = high > low ? (high - low) * 0.025 : std::max(1.0, std::abs(low) * 0.1);
    const QCPRange range(low - margin, high + margin);
    return QCPRange::validRange(range) ? range : QCPRange(-1, 1);
}

void styleAxis(QCPAxis* axis, const Theme& theme) {
    axis->setBasePen(QPen(theme.border));
    axis->setTickPen(QPen(theme.border));
    axis->setTickLength(0, 3);
    axis->setSubTicks(false);
    axis->setTickLabelPadding(2);
    axis->setTickLabelColor(theme.muted);
    axis->setTickLabelFont(interfaceFont(10));
    axis->setLabelColor(theme.muted);
    axis->setLabelFont(interfaceFont(11));
    axis->grid()->setPen(QPen(theme.raised));
    axis->grid()->setZeroLinePen(QPen(theme.border));
    axis->ticker()->setTickCount(4);
}

/// Channels that coincide stay visible, each mark smaller than the one beneath.
void styleGraph(QCPGraph* graph, int marksAbove, const Theme& theme) {
    QColor colour = theme.colourOfChannel(graph->name().toStdString());
    if (graph->lineStyle() == QCPGraph::lsNone) {
        const double size = (graph->dataCount() < 32 ? 6 : 2) + std::min(marksAbove, 3);
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, colour, size));
        return;
    }
    graph->setPen(QPen(colour, 1));
    colour.setAlpha(95);
    graph->setBrush(colour);
}

} // namespace

Plot::Plot() : plot_(new QCustomPlot) {
    makeColumn(this)->addWidget(plot_);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    plot_->setLocale(QLocale::c());
    plot_->setFocusPolicy(Qt::NoFocus);
    // Cached labels are blurred on scaled screens.
    plot_->setPlottingHint(QCP::phCacheLabels, false);
    plot_->axisRect()->setMinimumMargins({8, 4, 8, 0});
    restyle();
}

void Plot::showHistogram(const ChannelStatistics& channel, Interval range) {
    clear();
    const QCPRange extent = paddedRange(range.low, range.high);
    Histogram histogram = channel.histogram;
    // One value has no width, so it gets a thin bar.
    if (channel.range && channel.range->low == channel.range->high)
        histogram = {
            channel.range->low - extent.size() / 200, channel.range->low + extent.size() / 200, {channel.finite}};
    const double width =
        (histogram.high - histogram.low) / static_cast<double>(std::max<std::size_t>(1, histogram.counts.size()));
    QVector<double> edges{histogram.low};
    QVector<double> heights{0};
    double edge = histogram.low;
    for (const Index count : histogram.counts) {
        edges << edge << edge + width;
        heights << static_cast<double>(count) << static_cast<double>(count);
        edge += width;
    }
    QCPGraph* graph = plot_->addGraph();
    graph->setName(QString::fromStdString(channel.name));
    graph->setData(edges << edge, heights << 0, true);
    plot_->xAxis->setRange(histogram.counts.empty() ? extent : extent.expanded(QCPRange(histogram.low, edge)));
    plot_->yAxis->setRange(0, 1.05 * std::max(1.0, *std::max_element(heights.begin(), heights.end())));
    plot_->yAxis->setVisible(false);
    restyle();
}

void Plot::showTransfer(const std::vector<std::vector<Point>>& channels, const std::vector<std::string>& names) {
    clear();
    auto* unchanged = new QCPItemStraightLine(plot_);
    unchanged->point1->setCoords(0, 0);
    unchanged->point2->setCoords(1, 1);
    unchanged->setLayer("grid");
    for (std::size_t i = 0; i < channels.size(); ++i) {
        QVector<double> inputs;
        QVector<double> outputs;
        for (const Point point : channels[i]) {
            if (std::isfinite(point.x) && std::isfinite(point.y)) {
                inputs << point.x;
                outputs << point.y;
            }
        }
        QCPGraph* graph = plot_->addGraph();
        graph->setName(i < names.size() ? QString::fromStdString(names[i]) : QString());
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setData(inputs, outputs);
    }
    plot_->rescaleAxes();
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis})
        axis->setRange(paddedRange(axis->range().lower, axis->range().upper));
    plot_->xAxis->setLabel(tr("value in"));
    plot_->yAxis->setLabel(tr("value out"));
    restyle();
}

void Plot::clear() {
    plot_->clearGraphs();
    plot_->clearItems();
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        restyle();
    QWidget::changeEvent(event);
}

void Plot::restyle() {
    const Theme& theme = currentTheme();
    plot_->setBackground(QBrush(theme.panel));
    styleAxis(plot_->xAxis, theme);
    styleAxis(plot_->yAxis, theme);
    for (int i = 0; i < plot_->graphCount(); ++i)
        styleGraph(plot_->graph(i), plot_->graphCount() - 1 - i, theme);
    if (auto* unchanged = qobject_cast<QCPItemStraightLine*>(plot_->item()))
        unchanged->setPen(QPen(theme.muted, 1, Qt::DashLine));
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace rangelens
