#include "ui/inspect/range_chart.h"

#include "ui/model/snapshot.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace rangelens::ui {
namespace {

constexpr int rangeAxisHeight = 18;
constexpr int rangeRowHeight = 40;

} // namespace

RangeChart::RangeChart() {
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Ranges of all stages"));
    setFont(interfaceFont(10));
}

void RangeChart::showStages(const Snapshot& snapshot, int selected) {
    rows_.clear();
    std::vector<Interval> ranges;
    for (const InspectedStage& stage : snapshot.stages) {
        const std::optional<Interval> range = stage.measured->statistics.range();
        rows_.push_back({QString::fromStdString(stage.step.title), range});
        ranges.push_back(range.value_or(Interval{}));
    }
    scale_ = WideScale(ranges);
    selected_ = selected;
    setFixedHeight(rowRect(static_cast<int>(rows_.size())).top());
    update();
}

QRect RangeChart::rowRect(int stage) const {
    return {0, rangeAxisHeight + stage * rangeRowHeight, width(), rangeRowHeight};
}

double RangeChart::xOf(double value) const {
    return 14 + (width() - 28) * scale_.place(value);
}

QRectF RangeChart::barRect(int stage) const {
    const std::optional<Interval>& range = rows_[stage].range;
    const double top = rowRect(stage).top() + 24;
    return range ? QRectF(QPointF(xOf(range->low) - 1, top), QPointF(xOf(range->high) + 1, top + 8)) : QRectF();
}

void RangeChart::drawAxis(QPainter& painter) const {
    QRegion taken;
    for (const double tick : scale_.ticks()) {
        const QString text = numberText(tick, 6);
        const int x = qRound(xOf(tick));
        const int room = fontMetrics().horizontalAdvance(text) + 6;
        const QRect label(std::max(0, std::min(x - room / 2, width() - room)), 0, room, rangeAxisHeight - 3);
        if (taken.intersects(label))
            continue;
        taken += label;
        painter.setPen(currentTheme().muted);
        painter.drawText(label, Qt::AlignCenter, text);
        painter.setPen(tick == 0 ? currentTheme().muted : currentTheme().border);
        for (int stage = 0; stage < std::ssize(rows_); ++stage)
            painter.drawLine(x, rowRect(stage).top() + 21, x, rowRect(stage).top() + 34);
    }
}

void RangeChart::drawRow(QPainter& painter, int stage) const {
    const Theme& theme = currentTheme();
    const Row& row = rows_[stage];
    const QRect line = rowRect(stage).adjusted(8, 3, -8, -20);
    const QString range = row.range ? rangeText(*row.range) : "–";
    const QFontMetrics metrics = painter.fontMetrics();
    painter.setPen(theme.text);
    painter.drawText(
        line, Qt::AlignVCenter,
        metrics.elidedText(row.title, Qt::ElideRight, line.width() - metrics.horizontalAdvance(range) - 8));
    painter.setPen(stage == selected_ ? theme.accent : theme.muted);
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, range);
    painter.setBrush(painter.pen().color());
    painter.setPen(Qt::NoPen);
    painter.drawRoundedRect(barRect(stage), 2, 2);
}

void RangeChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (selected_ >= 0)
        painter.fillRect(rowRect(selected_), currentTheme().tint(currentTheme().accent));
    drawAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(interfaceFont(12));
    for (int stage = 0; stage < std::ssize(rows_); ++stage)
        drawRow(painter, stage);
}

void RangeChart::pick(int stage) {
    if (stage >= 0 && stage < std::ssize(rows_))
        emit picked(stage);
}

void RangeChart::mousePressEvent(QMouseEvent* event) {
    if (event->pos().y() >= rangeAxisHeight)
        pick((event->pos().y() - rangeAxisHeight) / rangeRowHeight);
}

void RangeChart::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        pick(selected_ + (event->key() == Qt::Key_Up ? -1 : 1));
    else
        QWidget::keyPressEvent(event);
}

} // namespace rangelens::ui
