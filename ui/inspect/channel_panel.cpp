#include "ui/inspect/channel_panel.h"

#include "core/analysis/axes.h"
#include "ui/inspect/channel_overview.h"
#include "ui/inspect/channel_row.h"
#include "ui/inspect/histogram_view.h"
#include "ui/inspect/range_chart.h"
#include "ui/model/snapshot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/segments.h"
#include "ui/widgets/theme.h"

namespace rangelens::ui {
namespace {

constexpr Index rowsAroundCurrent = 3;
constexpr int apartMode = 0;
constexpr int overlaidMode = 1;
constexpr int stagesMode = 2;

/// The channel of the stage before that has this name. Null if there is none.
const ChannelStatistics* namesakeIn(const MeasuredValue* before, const std::string& name) {
    if (before != nullptr)
        for (const ChannelStatistics& channel : before->statistics.channels)
            if (channel.name == name)
                return &channel;
    return nullptr;
}

/// The values, with the expected range and the stage before where those are near.
Interval wholeExtentOf(const MeasuredValue& shown, const MeasuredValue* before) {
    const Interval values = shown.statistics.range().value_or(Interval{0, 1});
    Interval extent = values;
    for (std::size_t i = 0; i < shown.statistics.channels.size(); ++i) {
        const Histogram& bins = shown.statistics.channels[i].histogram;
        extent = hullOf(extent, widenedWithin(values, expectedRange(shown.value.meaning, i).value_or(values)));
        extent = bins.counts.size() < 2 ? extent : hullOf(extent, {bins.low, bins.high});
    }
    if (before != nullptr)
        extent = hullOf(extent, widenedWithin(values, before->statistics.range().value_or(values)));
    return withMargins(extent);
}

bool liesOutside(const MeasuredValue* before, Interval extent) {
    return before != nullptr && hullOf(extent, before->statistics.range().value_or(extent)) != extent;
}

QString swatch(QColor colour, const QString& text) {
    colour.setAlpha(90);
    return QString("<span style='color:%1'>■</span>&nbsp;%2").arg(colour.name(QColor::HexArgb), text.toHtmlEscaped());
}

} // namespace

ChannelPanel::ChannelPanel()
    : count_(makeLabel({}, "muted")),
      mode_(new Segments({{tr("Apart"), tr("A histogram for each channel")},
                          {tr("Overlaid"), tr("All channels in one histogram")},
                          {tr("Stages"), tr("The ranges of all stages on one axis")}})),
      logarithmic_(makeButton(tr("Log"), tr("Logarithmic heights, which bring out rare values"), {}, "outlined")),
      resetZoom_(makeButton(tr("Reset zoom"), tr("Show all values again"), {}, "fold")),
      legend_(makeLabel({}, "caption")),
      overlaid_(new HistogramView),
      ranges_(new RangeChart),
      overview_(new ChannelOverview) {
    setObjectName("channelPanel");
    setMinimumWidth(280);
    auto* area = new QScrollArea;
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    column_ = makeColumn(makeScrolled(area), {8, 0, 8, 0}, 4);
    column_->addWidget(overlaid_, 100);
    column_->addWidget(ranges_);
    column_->addStretch();
    overlaid_->setAccessibleName(tr("Histogram of all channels"));
    legend_->setTextFormat(Qt::RichText);
    legend_->setObjectName("histogramLegend");
    legend_->setWordWrap(true);
    legend_->setContentsMargins(16, 2, 8, 5);
    QBoxLayout* column = makeColumn(this);
    column->addLayout(makeControls());
    column->addWidget(overview_);
    column->addWidget(area, 1);
    column->addWidget(legend_);
    adopt(overlaid_, {});
    connect(overview_, &ChannelOverview::picked, this, &ChannelPanel::channelPicked);
    connect(ranges_, &RangeChart::picked, this, &ChannelPanel::stagePicked);
    showMode();
}

QBoxLayout* ChannelPanel::makeControls() {
    logarithmic_->setCheckable(true);
    QBoxLayout* heading = makeRow(nullptr);
    heading->addStrut(20);
    heading->addWidget(makeLabel(tr("HISTOGRAMS"), "section"), 1);
    heading->addWidget(count_);
    heading->addWidget(resetZoom_);
    QBoxLayout* switches = makeRow(nullptr);
    switches->addWidget(mode_);
    switches->addStretch();
    switches->addWidget(logarithmic_);
    QBoxLayout* controls = makeColumn(nullptr, {16, 7, 16, 6}, 3);
    controls->addLayout(heading);
    controls->addLayout(switches);
    connect(mode_, &Segments::chosen, this, [this] { brush({}, -1); });
    connect(mode_, &Segments::chosen, this, &ChannelPanel::showMode);
    connect(logarithmic_, &QToolButton::toggled, this, &ChannelPanel::showMode);
    connect(resetZoom_, &QToolButton::clicked, this, [this] { zoomTo({}); });
    return controls;
}

void ChannelPanel::adopt(HistogramView* view, std::optional<int> row) {
    connect(view, &HistogramView::zoomed, this, &ChannelPanel::zoomTo);
    connect(view, &HistogramView::brushed, this,
            [this, row](std::optional<Interval> range) { brush(range, row ? static_cast<int>(first_) + *row : -1); });
}

void ChannelPanel::showStage(const Snapshot& snapshot, int stage, std::optional<Index> current) {
    const InspectedStage none;
    const InspectedStage& inspected = stage < 0 ? none : snapshot.stages[stage];
    const bool isOther = std::exchange(shown_, inspected.measured) != inspected.measured;
    before_ = inspected.step.inputs.empty() ? nullptr : snapshot.stages[inspected.step.inputs.front()].measured;
    current_ = current;
    whole_ = shown_ ? wholeExtentOf(*shown_, before_.get()) : Interval{0, 1};
    zoom_ = isOther ? std::nullopt : zoom_;
    ranges_->showStages(snapshot, stage);
    showChannels();
    showCount(inspected.isStale);
    showMode();
    if (isOther)
        brush({}, -1);
}

void ChannelPanel::resizeRows(Index count) {
    for (; std::ssize(rows_) > count; rows_.pop_back())
        delete rows_.back();
    while (std::ssize(rows_) < count) {
        const auto row = static_cast<int>(rows_.size());
        rows_.push_back(new ChannelRow);
        adopt(rows_.back()->histogram(), row);
        column_->insertWidget(row, rows_.back(), 1);
    }
}

void ChannelPanel::showChannels() {
    const Index count = shown_ ? std::ssize(shown_->statistics.channels) : 0;
    const Index marked = current_.value_or(-1);
    const bool hasCurrent = marked >= 0 && marked < count;
    const Index listed = std::min(count, hasCurrent ? rowsAroundCurrent : mostShownChannels);
    first_ = std::clamp<Index>(marked - listed / 2, 0, count - listed);
    overview_->setVisible(hasCurrent);
    if (hasCurrent)
        overview_->showChannels(shown_->statistics, marked);
    resizeRows(listed);
    overlaid_->setContent({});
    for (Index i = 0; i < listed; ++i) {
        rows_[i]->showChannel(shown_->statistics.channels[first_ + i], first_ + i == marked);
        rows_[i]->histogram()->setContent({});
        addChannel(rows_[i]->histogram(), first_ + i);
        addChannel(overlaid_, first_ + i);
    }
}

void ChannelPanel::addChannel(HistogramView* view, Index channel) {
    HistogramView::Content content = view->content();
    content.channels.push_back(shown_->statistics.channels[channel]);
    const ChannelStatistics* ghost = namesakeIn(before_.get(), content.channels.back().name);
    if (ghost != nullptr && ghost->range && !liesOutside(before_.get(), whole_))
        content.ghosts.push_back(*ghost);
    if (const std::optional<Interval> expected = expectedRange(shown_->value.meaning, channel))
        content.expected = hullOf(*expected, content.expected.value_or(*expected));
    view->setContent(std::move(content));
}

void ChannelPanel::showMode() {
    const int mode = mode_->current();
    const auto place = [&](HistogramView* view, bool isInUse, Index channel) {
        view->setVisible(isInUse);
        view->setAxes(zoom_.value_or(whole_), logarithmic_->isChecked());
        view->setBrush(channel == brushedChannel_ ? brush_ : std::nullopt);
    };
    place(overlaid_, mode == overlaidMode, -1);
    for (Index i = 0; i < std::ssize(rows_); ++i) {
        rows_[i]->setVisible(mode != stagesMode);
        place(rows_[i]->histogram(), mode == apartMode, first_ + i);
    }
    ranges_->setVisible(mode == stagesMode);
    logarithmic_->setEnabled(mode != stagesMode);
    resetZoom_->setVisible(zoom_.has_value());
    count_->setVisible(!zoom_);
    showLegend();
}

void ChannelPanel::showLegend() {
    const Theme& theme = currentTheme();
    QStringList parts;
    if (overlaid_->content().expected)
        parts << swatch(theme.accent, tr("expected"));
    if (!overlaid_->content().ghosts.empty())
        parts << swatch(theme.muted, tr("stage before"));
    else if (liesOutside(before_.get(), whole_))
        parts << tr("before: off scale");
    parts << (brush_ ? tr("click to unmark") : tr("drag to mark"));
    if (!shown_ || !shown_->statistics.range())
        parts.clear();
    legend_->setText(mode_->current() == stagesMode ? tr("Lowest to highest value. Logarithmic, except near 0.")
                                                    : parts.join(" &nbsp;·&nbsp; "));
}

void ChannelPanel::showCount(bool isStale) {
    if (rows_.empty()) {
        count_->clear();
        return;
    }
    const auto& channels = shown_->statistics.channels;
    const Index pixels = channels[0].finite + channels[0].nan + channels[0].infinite;
    if (isStale)
        count_->setText(tr("stale"));
    else if (rows_.size() < channels.size())
        count_->setText(tr("%1 channels").arg(countText(std::ssize(channels))));
    else
        count_->setText(pixels == 1 ? tr("1 pixel") : tr("%1 pixels").arg(countText(pixels)));
}

void ChannelPanel::zoomTo(std::optional<Interval> extent) {
    const Interval wanted = extent.value_or(whole_);
    const Interval inside{std::max(wanted.low, whole_.low), std::min(wanted.high, whole_.high)};
    zoom_ = inside == whole_ ? std::nullopt : std::optional(inside);
    showMode();
}

void ChannelPanel::brush(std::optional<Interval> range, int channel) {
    if (!range && !brush_)
        return;
    brush_ = range;
    brushedChannel_ = range ? channel : -1;
    showMode();
    emit rangeBrushed(brush_, brushedChannel_);
}

} // namespace rangelens::ui
