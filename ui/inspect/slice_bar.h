#pragma once

#include "core/analysis/axes.h"

#include <QFrame>
#include <QMap>

class QGridLayout;
class QSlider;

namespace rangelens::ui {

/// A slider for each axis that the picture cannot show at once. It is hidden if there is none.
class SliceBar : public QFrame {
    Q_OBJECT

public:
    SliceBar();

    /// Positions carry over to the axes that correspond, so a batch stays at its image from stage to stage.
    void showAxes(const std::vector<ExtraAxis>& axes);
    std::vector<Index> positions() const;
    /// Empty unless the channels have a slider.
    std::optional<Index> channel() const;
    void setChannel(int channel);

signals:
    void moved();

private:
    void addSlider(const ExtraAxis& axis, int ordinal);

    QGridLayout* grid_;
    std::vector<ExtraAxis> axes_;
    std::vector<QSlider*> sliders_;
    /// By the axis's ordinal among those that are not channels; -1 for the channels.
    QMap<int, int> remembered_;
};

} // namespace rangelens::ui
