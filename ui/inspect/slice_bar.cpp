#include "ui/inspect/slice_bar.h"

#include "ui/widgets/controls.h"

#include <QSlider>
#include <QSpinBox>

namespace rangelens::ui {

SliceBar::SliceBar() : grid_(new QGridLayout(this)) {
    setObjectName("sliceBar");
    grid_->setContentsMargins(14, 6, 14, 6);
    grid_->setHorizontalSpacing(10);
    grid_->setVerticalSpacing(3);
    grid_->setColumnStretch(1, 1);
    hide();
}

void SliceBar::showAxes(const std::vector<ExtraAxis>& axes) {
    if (axes == axes_)
        return;
    axes_ = axes;
    sliders_.clear();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    int ordinal = 0;
    for (const ExtraAxis& axis : axes_)
        addSlider(axis, axis.isChannels ? -1 : ordinal++);
    setVisible(!axes_.empty());
}

void SliceBar::addSlider(const ExtraAxis& axis, int ordinal) {
    const QString name = axis.isChannels ? tr("Channel") : tr("Axis %1").arg(axis.axis);
    const auto last = static_cast<int>(axis.length - 1);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(name);
    slider->setRange(0, last);
    slider->setPageStep(std::max(1, last / 10));
    slider->setValue(remembered_.value(ordinal));
    auto* number = new QSpinBox;
    number->setAccessibleName(name);
    number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    number->setAlignment(Qt::AlignRight);
    number->setRange(0, last);
    number->setValue(slider->value());

    const auto row = static_cast<int>(sliders_.size());
    grid_->addWidget(makeFieldLabel(name, slider), row, 0);
    grid_->addWidget(slider, row, 1);
    grid_->addWidget(number, row, 2);
    grid_->addWidget(makeLabel(tr("of 0..%1").arg(last), "muted"), row, 3);
    sliders_.push_back(slider);

    connect(number, &QSpinBox::valueChanged, slider, &QSlider::setValue);
    connect(slider, &QSlider::valueChanged, this, [this, number, ordinal](int position) {
        if (number->value() != position)
            number->setValue(position);
        remembered_[ordinal] = position;
        emit moved();
    });
}

std::vector<Index> SliceBar::positions() const {
    std::vector<Index> all;
    all.reserve(sliders_.size());
    for (const QSlider* slider : sliders_)
        all.push_back(slider->value());
    return all;
}

std::optional<Index> SliceBar::channel() const {
    for (std::size_t i = 0; i < axes_.size(); ++i)
        if (axes_[i].isChannels)
            return sliders_[i]->value();
    return {};
}

void SliceBar::setChannel(int channel) {
    for (std::size_t i = 0; i < axes_.size(); ++i)
        if (axes_[i].isChannels)
            sliders_[i]->setValue(channel);
}

} // namespace rangelens::ui
