#pragma once

#include "core/analysis/display/display_layers.h"

#include <QFrame>

namespace rangelens::ui {

class Segments;
class ToneLine;
struct InspectedStage;
struct Snapshot;

/// How image and mask are shown together, and whether they are aligned. It is hidden if the stage has no partner.
class OverlayBar : public QFrame {
    Q_OBJECT

public:
    OverlayBar();

    void showPair(const InspectedStage& stage, const Snapshot& snapshot);
    /// Empty while the overlay is off.
    std::optional<OverlayStyle> overlayStyle() const;

signals:
    void styleChanged();

private:
    ToneLine* alignment_;
    Segments* styles_;
};

} // namespace rangelens::ui
