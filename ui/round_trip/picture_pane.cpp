#include "ui/round_trip/picture_pane.h"

#include "ui/model/snapshot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

namespace rangelens {

PicturePane::PicturePane(const QString& title)
    : badges_(new ElidedLabel("muted")), view_(new PictureView(title)), mapping_(new ElidedLabel("caption")) {
    setObjectName("card");
    // Equal widths keep linked views on the same pixels.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    QBoxLayout* heading = makeColumn(nullptr, {12, 9, 8, 8}, 2);
    heading->addWidget(makeLabel(title, "title"));
    heading->addWidget(badges_);
    QBoxLayout* footer = makeRow(nullptr, {12, 5, 8, 6});
    footer->addWidget(mapping_);
    QBoxLayout* column = makeColumn(this);
    column->addLayout(heading);
    column->addWidget(view_, 1);
    column->addLayout(footer);
}

void PicturePane::showValue(const MeasuredValue* measured, const QString& reason) {
    view_->setPlaceholder(reason);
    if (measured == nullptr) {
        view_->setDisplay({});
        badges_->setLine({});
        mapping_->setLine({});
        return;
    }
    const Badges& badges = measured->badges;
    view_->setDisplay(measured->display);
    badges_->setLine(
        QString::fromStdString(badges.kind + " · " + badges.dtype + " · " + badges.shape + " · " + badges.range));
    mapping_->setLine(tr("Shown as %1").arg(QString::fromStdString(measured->display.name())));
}

} // namespace rangelens
