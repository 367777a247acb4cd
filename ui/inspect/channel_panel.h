#pragma once

#include "core/analysis/statistics.h"

#include <QFrame>

#include <array>

class QBoxLayout;
class QLabel;

namespace rangelens {

class ChannelOverview;
class ElidedLabel;
class Plot;

/// One channel's histogram and figures.
class ChannelRow : public QWidget {
    Q_OBJECT

public:
    ChannelRow();

    void showChannel(const ChannelStatistics& channel, Interval sharedRange, bool isCurrent);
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

    /// With a `current` channel there are too many to list, so it shows an overview, that one and its neighbours.
    void showStatistics(const Statistics& statistics, std::optional<Index> current, bool isStale);

signals:
    void channelPicked(int channel);
    /// The user dragged over these values, of one channel or, with -1, of any. Empty once that has ended.
    void rangeBrushed(std::optional<rangelens::Interval> range, int channel);

private:
    QLabel* count_;
    ChannelOverview* overview_;
    QBoxLayout* column_;
    std::vector<ChannelRow*> rows_;
};

} // namespace rangelens
