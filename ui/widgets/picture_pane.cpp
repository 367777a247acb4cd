#include "ui/widgets/picture_pane.h"

#include "ui/model/snapshot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

namespace rangelens::ui {

PicturePane::PicturePane(const QString& title)
    : title_(new ElidedLabel("title")),
      badges_(new ElidedLabel("muted")),
      view_(new PictureView(title)),
      mapping_(new ElidedLabel("caption")) {
    setObjectName("card");
    // Equal widths keep linked views on the same pixels.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    QBoxLayout* heading = makeColumn(nullptr, {12, 9, 8, 8}, 2);
    setTitle(title);
    heading->addWidget(title_);
    heading->addWidget(badges_);
    QBoxLayout* footer = makeRow(nullptr, {12, 5, 8, 6});
    footer->addWidget(mapping_);
    QBoxLayout* column = makeColumn(this);
    column->addLayout(heading);
    column->addWidget(view_, 1);
    column->addLayout(footer);
}

void PicturePane::link(std::span<PicturePane* const> panes) {
    for (const PicturePane* pane : panes)
        for (const PicturePane* other : panes)
            if (other != pane)
                connect(pane->view(), &PictureView::moved, other->view(), &PictureView::setViewpoint);
}

void PicturePane::setTitle(const QString& title) {
    title_->setLine(title);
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
    QStringList parts{badges.kind.c_str(), badges.dtype.c_str(), badges.shape.c_str(), badges.range.c_str()};
    for (const std::string& alert : badges.alerts)
        if (alert != "constant")
            parts << alert.c_str();
    parts.removeAll(QString());
    badges_->setLine(parts.join(" · "));
    mapping_->setLine(view_->mappingText());
}

} // namespace rangelens::ui
