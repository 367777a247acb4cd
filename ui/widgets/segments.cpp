#include "ui/widgets/segments.h"

#include "ui/widgets/controls.h"

#include <QButtonGroup>

namespace rangelens::ui {

Segments::Segments(const std::vector<Segment>& segments) : group_(new QButtonGroup(this)) {
    setObjectName("segments");
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QBoxLayout* row = makeRow(this, {1, 1, 1, 1});
    for (const Segment& segment : segments) {
        QToolButton* button = makeButton(segment.text, segment.toolTip, {}, "segment");
        button->setCheckable(true);
        group_->addButton(button, row->count());
        row->addWidget(button);
    }
    setCurrent(0);
    connect(group_, &QButtonGroup::idClicked, this, &Segments::chosen);
}

int Segments::current() const {
    return group_->checkedId();
}

void Segments::setCurrent(int index) {
    group_->button(index)->setChecked(true);
}

} // namespace rangelens::ui
