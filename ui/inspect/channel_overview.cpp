#include "ui/inspect/channel_overview.h"

#include "core/analysis/display/chart_scales.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace rangelens::ui {

ChannelOverview::ChannelOverview() {
    setFixedHeight(84);
    setFont(interfaceFont(10));
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(tr("All channels"));
    setToolTip(tr("Click or drag to pick a channel"));
    hide();
}

void ChannelOverview::showChannels(const Statistics& statistics, Index current) {
    bars_.clear();
    for (const ChannelStatistics& channel : statistics.channels)
        bars_.push_back({channel.range, channel.mean.value_or(0)});
    range_ = statistics.range().value_or(Interval{0, 1});
    current_ = current;
    update();
}

QRectF ChannelOverview::chartRect() const {
    return QRectF(rect()).adjusted(16, 2, -16, -28);
}

double ChannelOverview::barWidth() const {
    return chartRect().width() / static_cast<double>(bars_.size());
}

void ChannelOverview::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (Index channel = 0; channel < std::ssize(bars_); ++channel)
        if (channel != current_)
            drawBar(painter, channel);
    drawBar(painter, current_);
    const QRectF caption(chartRect().bottomLeft() + QPointF(0, 4), QSizeF(chartRect().width(), 14));
    painter.setPen(currentTheme().muted);
    painter.drawText(caption, Qt::AlignLeft, "0");
    painter.drawText(caption, Qt::AlignHCenter, tr("range and mean of each channel"));
    painter.drawText(caption, Qt::AlignRight, QString::number(bars_.size() - 1));
}

void ChannelOverview::drawBar(QPainter& painter, Index channel) const {
    const Theme& theme = currentTheme();
    const QRectF chart = chartRect();
    const bool isCurrent = channel == current_;
    const double left = chart.left() + barWidth() * static_cast<double>(channel);
    const double width = std::max(isCurrent ? 2.0 : 0.5, barWidth() > 5 ? barWidth() - 2 : barWidth());
    const auto fill = [&](double low, double high, const QColor& colour) {
        const auto level = [&](double value) { return chart.bottom() - chart.height() * shareOf(range_, value); };
        painter.fillRect(QRectF(left, level(high) - 1, width, level(low) - level(high) + 2), colour);
    };
    if (isCurrent)
        fill(range_.low, range_.high, theme.tint(theme.accent));
    if (const Bar& bar = bars_[channel]; bar.range) {
        fill(bar.range->low, bar.range->high, isCurrent ? theme.accent : theme.border);
        fill(bar.mean, bar.mean, theme.text);
    }
}

void ChannelOverview::mousePressEvent(QMouseEvent* event) {
    const auto channel = static_cast<int>((event->position().x() - chartRect().left()) / barWidth());
    emit picked(std::clamp(channel, 0, static_cast<int>(bars_.size()) - 1));
}

void ChannelOverview::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

} // namespace rangelens::ui
