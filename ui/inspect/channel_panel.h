#pragma once

#include "core/analysis/statistics.h"

#include <QFrame>

#include <array>

class QBoxLayout;
class QLabel;

namespace rangelens {

class ElidedLabel;
class Plot;

/// One channel's histogram and figures.
class ChannelRow : public QWidget {
    Q_OBJECT

public:
    ChannelRow();

    void showChannel(const ChannelStatistics& channel, Interval sharedRange);
    /// The minimum, mean, deviation and maximum, as shown.
    QStringList figures() const;

private:
    QLabel* name_;
    std::array<ElidedLabel*, 4> figures_{};
    QLabel* nonFinite_;
    Plot* plot_;
};

/// The channels of a stage, on one scale of values.
class ChannelPanel : public QFrame {
    Q_OBJECT

public:
    ChannelPanel();

    void showStatistics(const Statistics& statistics, bool isStale);

private:
    QLabel* count_;
    QBoxLayout* column_;
    std::vector<ChannelRow*> rows_;
};

} // namespace rangelens
