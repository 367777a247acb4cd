#include "ui/editor/field_grid.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/picker.h"

#include <QCheckBox>
#include <QSlider>

#include <cmath>

namespace rangelens::ui {

FieldGrid::FieldGrid(const std::vector<StepField>& fields) : fields_(fields) {
    setObjectName("scrolled");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 0, 12, 8);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        QBoxLayout* row = makeRow(nullptr, {}, 10);
        for (std::size_t position = 0; position < fields_[i].numbers.size(); ++position)
            row->addLayout(makeSlider(i, position), 1);
        if (fields_[i].numbers.empty())
            row->addWidget(makeChoice(i));
        grid->addWidget(makeLabel(QString::fromStdString(fields_[i].name), "muted"), static_cast<int>(i), 0);
        grid->addLayout(row, static_cast<int>(i), 1);
    }
    showValues(fields);
}

QLayout* FieldGrid::makeSlider(std::size_t field, std::size_t position) {
    const QString name = QString::fromStdString(fields_[field].name);
    const double perUnit = std::pow(10, fields_[field].decimals);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(fields_[field].numbers.size() > 1 ? QString("%1 %2").arg(name).arg(position + 1) : name);
    QLabel* figure = makeLabel({}, "figure");
    figure->setMinimumWidth(35);
    updates_.emplace_back([=, this] {
        const QSignalBlocker quiet(slider);
        const StepField& shown = fields_[field];
        slider->setRange(qRound(shown.range.low * perUnit), qRound(shown.range.high * perUnit));
        slider->setPageStep(std::max(1, (slider->maximum() - slider->minimum()) / 20));
        slider->setValue(qRound(shown.numbers[position] * perUnit));
        figure->setText(numberText(shown.numbers[position], 4));
    });
    connect(slider, &QSlider::sliderPressed, this, &FieldGrid::dragStarted);
    connect(slider, &QSlider::sliderReleased, this, &FieldGrid::dragEnded);
    connect(slider, &QSlider::valueChanged, this, [=, this](int value) {
        figure->setText(numberText(value / perUnit, 4));
        emit numberSet(field, position, value / perUnit);
    });
    QBoxLayout* cell = makeRow(nullptr, {}, 4);
    cell->addWidget(slider, 1);
    cell->addWidget(figure);
    return cell;
}

QWidget* FieldGrid::makeChoice(std::size_t field) {
    const QString name = QString::fromStdString(fields_[field].name);
    if (fields_[field].isFlag()) {
        auto* box = new QCheckBox("False");
        connect(box, &QCheckBox::toggled, box, [box](bool isOn) { box->setText(isOn ? "True" : "False"); });
        box->setAccessibleName(name);
        updates_.emplace_back([=, this] { box->setChecked(fields_[field].chosen == 1); });
        connect(box, &QCheckBox::clicked, this, [=, this](bool isOn) { emit chosen(field, isOn ? 1 : 0); });
        return box;
    }
    auto* picker = new Picker(name, tr("Writes this argument into the code"));
    picker->findChild<QLabel*>()->hide();
    picker->layout()->setContentsMargins({});
    std::vector<Picker::Choice> choices;
    for (const std::string& choice : fields_[field].choices)
        choices.push_back(
            {QString::fromStdString(choice).remove("InterpolationMode."), std::to_string(choices.size())});
    updates_.emplace_back([=, this] { picker->offer(choices, std::to_string(fields_[field].chosen)); });
    connect(picker, &Picker::picked, this, [=, this](const std::string& key) { emit chosen(field, std::stoul(key)); });
    return picker;
}

bool FieldGrid::fits(const std::vector<StepField>& fields) const {
    return std::ranges::equal(fields, fields_, [](const StepField& left, const StepField& right) {
        return left.name == right.name && left.numbers.size() == right.numbers.size() &&
               left.decimals == right.decimals && left.choices == right.choices;
    });
}

void FieldGrid::showValues(const std::vector<StepField>& fields) {
    fields_ = fields;
    for (const auto& updateControl : updates_)
        updateControl();
}

bool FieldGrid::isDragging() const {
    return std::ranges::any_of(findChildren<QSlider*>(), &QSlider::isSliderDown);
}

} // namespace rangelens::ui
