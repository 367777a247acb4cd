#include "ui/inspect/overlay_bar.h"

#include "ui/model/snapshot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/segments.h"

namespace rangelens::ui {
namespace {

QString gridText(const InspectedStage& stage) {
    const Display& display = stage.measured->display;
    return QString("%1×%2").arg(display.width()).arg(display.height());
}

QString faultOf(const Alignment& alignment, const InspectedStage& image, const InspectedStage& mask) {
    switch (alignment.verdict) {
    case Alignment::Verdict::SizesDiffer:
        return OverlayBar::tr("the image is %1, the mask %2").arg(gridText(image), gridText(mask));
    case Alignment::Verdict::Mirrored: return OverlayBar::tr("one is mirrored");
    case Alignment::Verdict::Turned: return OverlayBar::tr("one is turned");
    default: return OverlayBar::tr("up to %1 pixels apart").arg(numberText(alignment.distance));
    }
}

} // namespace

OverlayBar::OverlayBar()
    : alignment_(new ToneLine("alignment")),
      styles_(new Segments({{tr("Fill"), tr("Lay the mask's colours over the image")},
                            {tr("Outline"), tr("Draw the borders of the mask's classes on the image")},
                            {tr("Off"), tr("Show this stage alone")}})) {
    setObjectName("overlayBar");
    QBoxLayout* row = makeRow(this, {11, 5, 10, 5}, 8);
    row->addWidget(alignment_, 1);
    row->addWidget(makeLabel(tr("Overlay"), "muted"));
    row->addWidget(styles_);
    connect(styles_, &Segments::chosen, this, &OverlayBar::styleChanged);
    hide();
}

void OverlayBar::showPair(const InspectedStage& stage, const Snapshot& snapshot) {
    setVisible(stage.partner.has_value());
    if (!stage.partner)
        return;
    const InspectedStage& other = snapshot.stages[stage.partner->stage];
    const Alignment& alignment = stage.partner->alignment;
    const QString partner =
        (stage.labels ? tr("the image's `%1`") : tr("the mask's `%1`")).arg(QString::fromStdString(other.step.title));
    const QString fault = faultOf(alignment, stage.labels ? other : stage, stage.labels ? stage : other);
    alignment_->setToolTip(plainToolTip(tr("Shown together with %1").arg(partner).remove('`')));
    if (alignment.verdict == Alignment::Verdict::Aligned)
        alignment_->state(Tone::Good, tr("Aligned with %1").arg(partner));
    else if (!alignment.isMisaligned())
        alignment_->state(Tone::Neutral, tr("Alignment unknown"));
    else if (stage.partner->endsAligned)
        alignment_->state(Tone::Neutral, tr("Aligned at the end, but not here: %1").arg(fault));
    else
        alignment_->state(Tone::Warning, tr("Not aligned with %1: %2").arg(partner, fault));
}

std::optional<OverlayStyle> OverlayBar::overlayStyle() const {
    const std::array<std::optional<OverlayStyle>, 3> styles{OverlayStyle::Fill, OverlayStyle::Outline, std::nullopt};
    return styles.at(styles_->current());
}

} // namespace rangelens::ui
