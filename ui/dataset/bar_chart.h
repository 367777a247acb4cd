#pragma once

#include "core/array/layout.h"

#include <QWidget>

namespace rangelens::ui {

/// Upright bars, with the first and last named below, and each in its tool tip.
class BarChart : public QWidget {
public:
    struct Bar {
        QString name;
        Index count = 0;
        QString toolTip;
    };

    /// `channel` gives the colour.
    BarChart(std::vector<Bar> bars, std::string channel);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Bar> bars_;
    std::string channel_;
};

} // namespace rangelens::ui
