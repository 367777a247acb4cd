#pragma once

#include "core/analysis/statistics.h"

#include <QFrame>

#include <memory>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace rangelens::ui {

class ChannelOverview;
class ChannelRow;
class HistogramView;
class RangeChart;
class Segments;
struct MeasuredValue;
struct Snapshot;

/// The channels of a stage, on one scale of values.
class ChannelPanel : public QFrame {
    Q_OBJECT

public:
    ChannelPanel();

    /// With a `current` channel there are too many to list, so it shows an overview, that one and its neighbours.
    /// A `stage` of -1 shows nothing.
    void showStage(const Snapshot& snapshot, int stage, std::optional<Index> current);

signals:
    void channelPicked(int channel);
    void stagePicked(int stage);
    /// The user dragged over these values, of one channel or, with -1, of any. Empty once that has ended.
    void rangeBrushed(std::optional<rangelens::Interval> range, int channel);

private:
    QBoxLayout* makeControls();
    void adopt(HistogramView* view, std::optional<int> row);
    void resizeRows(Index count);
    void showChannels();
    void addChannel(HistogramView* view, Index channel);
    void showMode();
    void showLegend();
    void showCount(bool isStale);
    void zoomTo(std::optional<Interval> extent);
    void brush(std::optional<Interval> range, int channel);

    std::shared_ptr<const MeasuredValue> shown_;
    /// The stage that it was made from. May be null.
    std::shared_ptr<const MeasuredValue> before_;
    std::optional<Index> current_;
    /// The channel in the first row.
    Index first_ = 0;
    Interval whole_{0, 1};
    std::optional<Interval> zoom_;
    std::optional<Interval> brush_;
    int brushedChannel_ = -1;

    QLabel* count_;
    Segments* mode_;
    QToolButton* logarithmic_;
    QToolButton* resetZoom_;
    QLabel* legend_;
    HistogramView* overlaid_;
    RangeChart* ranges_;
    ChannelOverview* overview_;
    QBoxLayout* column_;
    std::vector<ChannelRow*> rows_;
};

} // namespace rangelens::ui
