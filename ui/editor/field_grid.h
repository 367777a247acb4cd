#pragma once

#include "core/program/editing/step_fields.h"

#include <QWidget>

namespace rangelens::ui {

/// A row of sliders, a list or a check box for each of a step's fields.
class FieldGrid : public QWidget {
    Q_OBJECT

public:
    explicit FieldGrid(const std::vector<StepField>& fields);

    /// Whether these differ from its own in their values alone.
    bool fits(const std::vector<StepField>& fields) const;
    void showValues(const std::vector<StepField>& fields);
    bool isDragging() const;

signals:
    void dragStarted();
    void dragEnded();
    void numberSet(std::size_t field, std::size_t position, double number);
    void chosen(std::size_t field, std::size_t choice);

private:
    QLayout* makeSlider(std::size_t field, std::size_t position);
    QWidget* makeChoice(std::size_t field);

    std::vector<StepField> fields_;
    /// Each brings one control up to date with `fields_`.
    std::vector<std::function<void()>> updates_;
};

} // namespace rangelens::ui
