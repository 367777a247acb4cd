#pragma once

#include "core/analysis/statistics.h"

#include <QWidget>

#include <array>

class QLabel;

namespace rangelens::ui {

class ElidedLabel;
class HistogramView;

/// One channel's histogram and figures.
class ChannelRow : public QWidget {
    Q_OBJECT

public:
    ChannelRow();

    void showChannel(const ChannelStatistics& channel, bool isCurrent);
    HistogramView* histogram() const { return plot_; }
    /// The minimum, mean, deviation and maximum, as shown.
    QStringList figures() const;

private:
    QLabel* name_;
    std::array<ElidedLabel*, 4> figures_{};
    QLabel* nonFinite_;
    HistogramView* plot_;
};

} // namespace rangelens::ui
