#include "ui/inspect/histogram_view.h"

#include "core/analysis/display/chart_scales.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace rangelens::ui {
namespace {

constexpr double shortestDrag = 3;
constexpr double zoomPerNotch = 0.8;

QString binText(const ChannelStatistics& channel, double value) {
    const std::optional<Bin> bin = binAt(channel.histogram, value);
    return QString::fromStdString(channel.name + ' ' + formatCount(bin ? bin->count : 0));
}

} // namespace

HistogramView::HistogramView() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFont(interfaceFont(10));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
}

void HistogramView::setContent(Content content) {
    content_ = std::move(content);
    update();
}

void HistogramView::setAxes(Interval extent, bool isLogarithmic) {
    extent_ = extent;
    isLogarithmic_ = isLogarithmic;
    update();
}

void HistogramView::setBrush(std::optional<Interval> brush) {
    brush_ = brush;
    update();
}

QRectF HistogramView::chartRect() const {
    return QRectF(rect()).adjusted(8, 3, -8, -18);
}

double HistogramView::xOf(double value) const {
    return chartRect().left() + chartRect().width() * std::clamp(shareOf(extent_, value), -1.0, 2.0);
}

double HistogramView::valueAt(double x) const {
    return std::lerp(extent_.low, extent_.high, std::clamp((x - chartRect().left()) / chartRect().width(), 0.0, 1.0));
}

QString HistogramView::readOut() const {
    if (!pointerX_ || pressX_)
        return brush_ ? rangeText(*brush_) : "";
    const double value = valueAt(*pointerX_);
    QStringList counts;
    for (const ChannelStatistics& channel : content_.channels)
        counts << binText(channel, value);
    const std::optional<Bin> bin =
        content_.channels.size() == 1 ? binAt(content_.channels[0].histogram, value) : std::nullopt;
    if (bin)
        return tr("near %1: %2 px").arg(numberText(bin->centre), countText(bin->count));
    return tr("near %1: %2").arg(numberText(value), counts.join("  "));
}

/// Of the bins in view, so that zooming away from a spike brings out the rest.
double HistogramView::peakOf(const Histogram& histogram) const {
    return static_cast<double>(std::max<Index>(1, tallestBin(histogram, extent_)));
}

QPolygonF HistogramView::outlineOf(const ChannelStatistics& channel, double peak) const {
    const Histogram& histogram = channel.histogram;
    const QRectF chart = chartRect();
    // The bin of a lone value is wide, and would pass for a spread of values.
    if (channel.range && channel.range->low == channel.range->high)
        return QRectF(std::round(xOf(channel.range->low)) - 2, chart.top() + 4, 4, chart.height() - 4);
    QPolygonF outline{{std::round(xOf(histogram.low)), chart.bottom()}};
    for (std::size_t i = 0; i < histogram.counts.size(); ++i) {
        const auto count = static_cast<double>(histogram.counts[i]);
        const double share = std::min(1.0, isLogarithmic_ ? std::log1p(count) / std::log1p(peak) : count / peak);
        // A single stray value is often the one that matters.
        const double y = chart.bottom() - std::max(count > 0 ? 1.5 : 0.0, share * (chart.height() - 4));
        const double left = std::round(xOf(binEdge(histogram, i)));
        const double right = std::round(xOf(binEdge(histogram, i + 1)));
        outline << QPointF(left, y) << QPointF(right, y);
    }
    return outline << QPointF(outline.back().x(), chart.bottom());
}

void HistogramView::drawBand(QPainter& painter, Interval band, QColor colour, int alpha) const {
    const QRectF area(QPointF(xOf(band.low), chartRect().top()), QPointF(xOf(band.high), chartRect().bottom()));
    colour.setAlpha(alpha);
    painter.fillRect(area.normalized(), colour);
    colour.setAlpha(3 * alpha);
    painter.setPen(colour);
    painter.drawLine(area.topLeft(), area.bottomLeft());
    painter.drawLine(area.topRight(), area.bottomRight());
}

void HistogramView::drawAxis(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const QRectF chart = chartRect();
    painter.setPen(hasFocus() ? theme.accent : theme.border);
    painter.drawLine(chart.bottomLeft(), chart.bottomRight());
    double taken = -1;
    for (const double tick : roundTicks(extent_)) {
        const QString text = numberText(tick, 6);
        const double room = fontMetrics().horizontalAdvance(text);
        const double left = std::max(0.0, std::min(xOf(tick) - room / 2, width() - room));
        painter.setPen(theme.border);
        painter.drawLine(QLineF(xOf(tick), chart.bottom(), xOf(tick), chart.bottom() + 3));
        if (left < taken)
            continue;
        painter.setPen(theme.muted);
        painter.drawText(QPointF(left, chart.bottom() + 15), text);
        taken = left + room + 6;
    }
}

void HistogramView::drawCurves(QPainter& painter) const {
    const Theme& theme = currentTheme();
    QColor faint = theme.muted;
    faint.setAlpha(60);
    painter.setPen(faint);
    painter.setBrush(faint);
    for (const ChannelStatistics& ghost : content_.ghosts)
        painter.drawPolygon(outlineOf(ghost, peakOf(ghost.histogram)));
    double peak = 1;
    for (const ChannelStatistics& channel : content_.channels)
        peak = std::max(peak, peakOf(channel.histogram));
    for (const ChannelStatistics& channel : content_.channels) {
        QColor colour = theme.colourOfChannel(channel.name);
        painter.setPen(QPen(colour, 0));
        colour.setAlpha(content_.channels.size() > 1 ? 55 : 95);
        painter.setBrush(colour);
        painter.drawPolygon(outlineOf(channel, peak));
    }
}

void HistogramView::drawReadOut(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const QRectF chart = chartRect();
    if (pointerX_) {
        painter.setPen(theme.muted);
        painter.drawLine(QLineF(*pointerX_, chart.top(), *pointerX_, chart.bottom()));
    }
    const QString text = readOut();
    if (text.isEmpty())
        return;
    QRectF box(chart.topLeft(), QSizeF(fontMetrics().horizontalAdvance(text) + 10, 17));
    if (pointerX_.value_or(0) < chart.center().x())
        box.moveRight(chart.right() - 1);
    painter.setPen(theme.border);
    painter.setBrush(theme.panel);
    painter.drawRect(box);
    painter.setPen(theme.text);
    painter.drawText(box, Qt::AlignCenter, text);
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (std::ranges::none_of(content_.channels, [](const auto& channel) { return channel.range.has_value(); })) {
        painter.setPen(currentTheme().muted);
        painter.setFont(interfaceFont(12));
        painter.drawText(rect(), Qt::AlignCenter, tr("No finite values"));
        return;
    }
    drawAxis(painter);
    painter.setClipRect(chartRect());
    if (content_.expected)
        drawBand(painter, *content_.expected, currentTheme().accent, 22);
    drawCurves(painter);
    if (brush_)
        drawBand(painter, *brush_, currentTheme().warning, 70);
    drawReadOut(painter);
}

void HistogramView::zoom(double x, double factor) {
    const double centre = valueAt(x);
    const Interval extent{std::lerp(centre, extent_.low, factor), std::lerp(centre, extent_.high, factor)};
    if (extent.high - extent.low > std::abs(centre) * 1e-5)
        emit zoomed(extent);
}

void HistogramView::wheelEvent(QWheelEvent* event) {
    zoom(event->position().x(), std::pow(zoomPerNotch, event->angleDelta().y() / 120.0));
}

std::optional<Interval> HistogramView::draggedTo(double x) const {
    if (!pressX_ || std::abs(x - *pressX_) < shortestDrag)
        return {};
    return Interval{valueAt(std::min(x, *pressX_)), valueAt(std::max(x, *pressX_))};
}

void HistogramView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        pressX_ = event->position().x();
}

void HistogramView::mouseMoveEvent(QMouseEvent* event) {
    pointerX_ = event->position().x();
    if (pressX_)
        emit brushed(draggedTo(event->position().x()));
    update();
}

void HistogramView::mouseReleaseEvent(QMouseEvent* event) {
    if (pressX_)
        emit brushed(draggedTo(event->position().x()));
    pressX_.reset();
    pointerX_.reset();
}

void HistogramView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    emit zoomed({});
}

void HistogramView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Plus: zoom(chartRect().center().x(), zoomPerNotch); break;
    case Qt::Key_Minus: zoom(chartRect().center().x(), 1 / zoomPerNotch); break;
    case Qt::Key_0: emit zoomed({}); break;
    case Qt::Key_Escape: emit brushed({}); break;
    default: QWidget::keyPressEvent(event);
    }
}

void HistogramView::leaveEvent(QEvent* /*event*/) {
    pointerX_.reset();
    update();
}

} // namespace rangelens::ui
