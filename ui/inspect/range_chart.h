#pragma once

#include "core/analysis/display/chart_scales.h"

#include <QWidget>

namespace rangelens::ui {

struct Snapshot;

/// Every stage's range of values on one axis.
class RangeChart : public QWidget {
    Q_OBJECT

public:
    RangeChart();

    void showStages(const Snapshot& snapshot, int selected);
    QRect rowRect(int stage) const;
    /// Empty if no value is finite.
    QRectF barRect(int stage) const;

signals:
    void picked(int stage);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Row {
        QString title;
        std::optional<Interval> range;
    };

    double xOf(double value) const;
    void pick(int stage);
    void drawAxis(QPainter& painter) const;
    void drawRow(QPainter& painter, int stage) const;

    std::vector<Row> rows_;
    WideScale scale_;
    int selected_ = -1;
};

} // namespace rangelens::ui
