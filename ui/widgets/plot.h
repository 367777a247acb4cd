#pragma once

#include "core/analysis/statistics.h"

#include <QWidget>

class QCustomPlot;

namespace rangelens::ui {

/// A chart in the theme's colours. It alone knows QCustomPlot.
class Plot : public QWidget {
    Q_OBJECT

public:
    Plot();

    /// Value in against value out for each channel, over the line on which unchanged values lie.
    /// False if no point is finite.
    bool showTransfer(const std::vector<std::vector<Point>>& channels, const std::vector<std::string>& names);

    QSize minimumSizeHint() const override { return {120, 64}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void restyle();

    QCustomPlot* plot_;
};

} // namespace rangelens::ui
