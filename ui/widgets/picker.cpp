#include "ui/widgets/picker.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace rangelens::ui {
namespace {

/// A style sheet can give a flat box its arrow only as an image, which would not follow the theme.
class FlatComboBox : public QComboBox {
protected:
    void paintEvent(QPaintEvent* event) override {
        QComboBox::paintEvent(event);
        QPainter painter(this);
        painter.setPen(currentTheme().muted);
        painter.drawText(rect().adjusted(0, 0, -9, 0), Qt::AlignRight | Qt::AlignVCenter, "▾");
    }
};

} // namespace

Picker::Picker(const QString& label, const QString& toolTip) : box_(new FlatComboBox) {
    box_->setAccessibleName(label);
    box_->setToolTip(toolTip);
    box_->setItemDelegate(new QStyledItemDelegate(box_));
    box_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box_->setMaxVisibleItems(16);
    QBoxLayout* row = makeRow(this, {16, 0, 12, 6}, 6);
    row->addWidget(makeFieldLabel(label, box_));
    row->addWidget(box_, 1);
    connect(box_, &QComboBox::activated, this, [this](int index) { emit picked(choices_[index].key); });
    hide();
}

void Picker::offer(std::vector<Choice> choices, const std::string& current) {
    if (choices != choices_) {
        choices_ = std::move(choices);
        box_->clear();
        for (const Choice& choice : choices_)
            box_->addItem(choice.text);
    }
    const auto found = std::ranges::find_if(choices_, [&](const Choice& choice) { return choice.key == current; });
    box_->setCurrentIndex(found == choices_.end() ? 0 : static_cast<int>(found - choices_.begin()));
    setVisible(!choices_.empty());
}

} // namespace rangelens::ui
