#include "ui/inspect/channel_panel.h"

#include "core/analysis/axes.h"
#include "core/analysis/badges.h"
#include "ui/inspect/channel_overview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

namespace rangelens {
namespace {

constexpr Index rowsAroundCurrent = 3;

QString countText(Index count) {
    return QString::fromStdString(formatCount(count));
}

} // namespace

ChannelRow::ChannelRow() : name_(makeLabel({}, "brand")), nonFinite_(makeLabel({}, "muted")), plot_(new Plot) {
    setMaximumHeight(230);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(0);
    grid->addWidget(name_, 0, 0, 2, 1);
    name_->setMinimumWidth(20);
    const std::array captions{tr("min"), tr("mean"), tr("std"), tr("max")};
    for (int i = 0; i < std::ssize(captions); ++i) {
        figures_[i] = new ElidedLabel("figure");
        figures_[i]->setAlignment(Qt::AlignRight);
        grid->addWidget(makeLabel(captions[i], "caption"), 0, i + 1, Qt::AlignRight);
        grid->addWidget(figures_[i], 1, i + 1);
        grid->setColumnStretch(i + 1, 1);
    }
    grid->setContentsMargins(8, 0, 8, 0);
    nonFinite_->setIndent(8);
    QBoxLayout* column = makeColumn(this, {}, 2);
    column->addLayout(grid);
    column->addWidget(nonFinite_);
    column->addWidget(plot_, 1);
}

void ChannelRow::showChannel(const ChannelStatistics& channel, Interval sharedRange, bool isCurrent) {
    QFont font = name_->font();
    font.setUnderline(isCurrent);
    name_->setFont(font);
    name_->setText(QString::fromStdString(channel.name));
    const auto& range = channel.range;
    const std::array<std::optional<double>, 4> numbers{range ? std::optional(range->low) : std::nullopt, channel.mean,
                                                       channel.deviation,
                                                       range ? std::optional(range->high) : std::nullopt};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::optional<double> number = numbers[i];
        figures_[i]->setLine(number ? QString::fromStdString(formatNumber(*number, 4)) : "–");
        figures_[i]->setToolTip(number ? QString::fromStdString(formatNumber(*number, 9)) : tr("No value is finite"));
    }
    nonFinite_->setText(tr("Left out: %1 NaN, %2 infinite").arg(countText(channel.nan), countText(channel.infinite)));
    nonFinite_->setVisible(channel.nan + channel.infinite > 0);
    plot_->setAccessibleName(tr("Histogram of channel %1").arg(name_->text()));
    plot_->showHistogram(channel, sharedRange);
}

QStringList ChannelRow::figures() const {
    QStringList texts;
    for (const ElidedLabel* figure : figures_)
        texts << figure->text();
    return texts;
}

ChannelPanel::ChannelPanel() : count_(makeLabel({}, "muted")), overview_(new ChannelOverview) {
    setObjectName("channelPanel");
    setMinimumWidth(280);
    auto* area = new QScrollArea;
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    column_ = makeColumn(makeScrolled(area), {8, 0, 8, 10}, 10);
    column_->addStretch();
    QBoxLayout* heading = makeRow(nullptr, {16, 13, 16, 10});
    heading->addWidget(makeLabel(tr("HISTOGRAMS"), "section"), 1);
    heading->addWidget(count_);
    QBoxLayout* column = makeColumn(this);
    column->addLayout(heading);
    column->addWidget(overview_);
    column->addWidget(area);
    connect(overview_, &ChannelOverview::picked, this, &ChannelPanel::channelPicked);
}

void ChannelPanel::showStatistics(const Statistics& statistics, std::optional<Index> current, bool isStale) {
    const auto& channels = statistics.channels;
    const Index count = std::ssize(channels);
    const Index marked = current.value_or(-1);
    const bool hasCurrent = marked >= 0 && marked < count;
    const Index shown = std::min(count, hasCurrent ? rowsAroundCurrent : mostShownChannels);
    const Index first = std::clamp<Index>(marked - shown / 2, 0, count - shown);
    overview_->setVisible(hasCurrent);
    if (hasCurrent)
        overview_->showChannels(statistics, marked);
    for (; std::ssize(rows_) > shown; rows_.pop_back())
        delete rows_.back();
    while (std::ssize(rows_) < shown) {
        rows_.push_back(new ChannelRow);
        column_->insertWidget(column_->count() - 1, rows_.back(), 1);
    }
    const Interval range = statistics.range().value_or(Interval{0, 1});
    for (Index i = 0; i < shown; ++i)
        rows_[i]->showChannel(channels[first + i], range, first + i == marked);

    if (channels.empty())
        count_->clear();
    else if (isStale)
        count_->setText(tr("stale"));
    else if (shown < count)
        count_->setText(tr("%1 channels").arg(countText(count)));
    else
        count_->setText(tr("%1 pixels").arg(countText(channels[0].finite + channels[0].nan + channels[0].infinite)));
}

} // namespace rangelens
