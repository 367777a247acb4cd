#pragma once

#include "core/analysis/statistics.h"

#include <QWidget>

namespace rangelens::ui {

/// Every channel's range and mean side by side, so that an odd one among hundreds stands out.
class ChannelOverview : public QWidget {
    Q_OBJECT

public:
    ChannelOverview();

    void showChannels(const Statistics& statistics, Index current);

signals:
    void picked(int channel);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Bar {
        std::optional<Interval> range;
        double mean = 0;
    };

    QRectF chartRect() const;
    double barWidth() const;
    void drawBar(QPainter& painter, Index channel) const;

    std::vector<Bar> bars_;
    Interval range_;
    Index current_ = 0;
};

} // namespace rangelens::ui
