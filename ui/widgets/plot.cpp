#include "ui/widgets/plot.h"

#include "core/analysis/display/chart_scales.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <qcustomplot.h>

namespace rangelens::ui {
namespace {

QCPRange paddedRange(Interval values) {
    const Interval padded = withMargins(values);
    const QCPRange range(padded.low, padded.high);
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
    const QColor colour = theme.colourOfChannel(graph->name().toStdString());
    const double size = (graph->dataCount() < 32 ? 6 : 2) + std::min(marksAbove, 3);
    graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, colour, size));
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

bool Plot::showTransfer(const std::vector<std::vector<Point>>& channels, const std::vector<std::string>& names) {
    plot_->clearGraphs();
    plot_->clearItems();
    auto* unchanged = new QCPItemStraightLine(plot_);
    unchanged->point1->setCoords(0, 0);
    unchanged->point2->setCoords(1, 1);
    unchanged->setLayer("grid");
    std::optional<Interval> across;
    std::optional<Interval> up;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        QVector<double> inputs;
        QVector<double> outputs;
        for (const Point point : channels[i]) {
            if (std::isfinite(point.x) && std::isfinite(point.y)) {
                inputs << point.x;
                outputs << point.y;
                across = hullOf({point.x, point.x}, across.value_or(Interval{point.x, point.x}));
                up = hullOf({point.y, point.y}, up.value_or(Interval{point.y, point.y}));
            }
        }
        QCPGraph* graph = plot_->addGraph();
        graph->setName(i < names.size() ? QString::fromStdString(names[i]) : QString());
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setData(inputs, outputs);
    }
    if (!across)
        return false;
    plot_->xAxis->setRange(paddedRange(*across));
    plot_->yAxis->setRange(paddedRange(*up));
    plot_->xAxis->setLabel(tr("value in"));
    plot_->yAxis->setLabel(tr("value out"));
    restyle();
    return true;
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

} // namespace rangelens::ui
