#include "ui/dataset/bar_chart.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace rangelens::ui {

BarChart::BarChart(std::vector<Bar> bars, std::string channel) : bars_(std::move(bars)), channel_(std::move(channel)) {
    setFixedHeight(62);
}

bool BarChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || bars_.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Index bar = std::clamp<Index>(help->x() * std::ssize(bars_) / width(), 0, std::ssize(bars_) - 1);
    QToolTip::showText(help->globalPos(), plainToolTip(bars_[bar].toolTip), this);
    return true;
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty())
        return;
    const Theme& theme = currentTheme();
    constexpr double axisHeight = 15;
    const double floor = height() - axisHeight;
    const double step = static_cast<double>(width()) / static_cast<double>(bars_.size());
    const Index tallest =
        std::ranges::max_element(bars_, [](auto& left, auto& right) { return left.count < right.count; })->count;
    QPainter painter(this);
    painter.setFont(interfaceFont(10));
    painter.setPen(theme.muted);
    const bool namesAll = step >= painter.fontMetrics().horizontalAdvance(bars_.back().name) + 3;
    const double thickness = step > 6 ? std::min(step - 2, 28.0) : step;
    const double inset = std::max(0.0, (step - 2 - thickness) / 2);
    painter.fillRect(QRectF(0, floor, width(), 1), theme.border);
    double left = 0;
    for (const Bar& bar : bars_) {
        const double length =
            bar.count == 0 ? 0 : std::max(1.0, floor * static_cast<double>(bar.count) / static_cast<double>(tallest));
        painter.fillRect(QRectF(left + inset, floor - length, thickness, length),
                         channel_.empty() ? theme.accent : theme.colourOfChannel(channel_));
        if (namesAll)
            painter.drawText(QRectF(left, floor, step - 2, axisHeight), Qt::AlignCenter, bar.name);
        left += step;
    }
    if (!namesAll) {
        painter.drawText(QRectF(0, floor, width(), axisHeight), Qt::AlignLeft | Qt::AlignVCenter, bars_.front().name);
        painter.drawText(QRectF(0, floor, width(), axisHeight), Qt::AlignRight | Qt::AlignVCenter, bars_.back().name);
    }
}

} // namespace rangelens::ui
