#pragma once

#include "ui/model/flow.h"

#include <QWidget>

namespace rangelens::ui {

/// All the stages at once, a lane per chain, with a line from each to those that read it.
class FlowMap : public QWidget {
    Q_OBJECT

public:
    FlowMap();

    void showFlow(const Flow& flow);
    void setSelected(int node);
    QRectF boxOf(int node) const { return boxes_.at(node); }

signals:
    void clicked(int node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Cell {
        int lane = 0;
        int column = 0;
    };

    void placeBoxes();
    std::vector<double> columnWidths(double room) const;
    /// -1 if there is none.
    int nodeAt(QPointF point) const;
    void drawLinks(QPainter& painter, int node) const;
    void drawNode(QPainter& painter, int node) const;

    std::vector<FlowNode> nodes_;
    QStringList laneNames_;
    std::vector<Cell> cells_;
    std::vector<QRectF> boxes_;
    int selected_ = -1;
};

} // namespace rangelens::ui
