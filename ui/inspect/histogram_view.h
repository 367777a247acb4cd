#pragma once

#include "core/analysis/statistics.h"

#include <QWidget>

namespace rangelens::ui {

/// The histograms of one or more channels, on an axis that its owner sets, so that several can share it.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    struct Content {
        std::vector<ChannelStatistics> channels;
        /// Of the stage before, each drawn to its own peak.
        std::vector<ChannelStatistics> ghosts;
        std::optional<Interval> expected;
    };

    HistogramView();

    void setContent(Content content);
    const Content& content() const { return content_; }
    void setAxes(Interval extent, bool isLogarithmic);
    Interval extent() const { return extent_; }
    void setBrush(std::optional<Interval> brush);
    /// What lies under the pointer, or else the marked range.
    QString readOut() const;
    double xOf(double value) const;

    QSize minimumSizeHint() const override { return {120, 64}; }

signals:
    /// Empty to show everything.
    void zoomed(std::optional<rangelens::Interval> extent);
    void brushed(std::optional<rangelens::Interval> range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF chartRect() const;
    double valueAt(double x) const;
    std::optional<Interval> draggedTo(double x) const;
    void zoom(double x, double factor);
    double peakOf(const Histogram& histogram) const;
    QPolygonF outlineOf(const ChannelStatistics& channel, double peak) const;
    void drawBand(QPainter& painter, Interval band, QColor colour, int alpha) const;
    void drawAxis(QPainter& painter) const;
    void drawCurves(QPainter& painter) const;
    void drawReadOut(QPainter& painter) const;

    Content content_;
    Interval extent_{0, 1};
    bool isLogarithmic_ = false;
    std::optional<Interval> brush_;
    std::optional<double> pointerX_;
    std::optional<double> pressX_;
};

} // namespace rangelens::ui
