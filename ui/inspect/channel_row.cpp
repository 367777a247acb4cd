#include "ui/inspect/channel_row.h"

#include "ui/inspect/histogram_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_text.h"

namespace rangelens::ui {

ChannelRow::ChannelRow() : name_(makeLabel({}, "brand")), nonFinite_(makeLabel({}, "muted")), plot_(new HistogramView) {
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

void ChannelRow::showChannel(const ChannelStatistics& channel, bool isCurrent) {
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
        figures_[i]->setLine(number ? numberText(*number, 4) : "–");
        figures_[i]->setToolTip(number ? numberText(*number, 9) : tr("No value is finite"));
    }
    nonFinite_->setText(tr("Left out: %1 NaN, %2 infinite").arg(countText(channel.nan), countText(channel.infinite)));
    nonFinite_->setVisible(channel.nan + channel.infinite > 0);
    plot_->setAccessibleName(tr("Histogram of channel %1").arg(name_->text()));
}

QStringList ChannelRow::figures() const {
    QStringList texts;
    for (const ElidedLabel* figure : figures_)
        texts << figure->text();
    return texts;
}

} // namespace rangelens::ui
