#pragma once

#include "core/analysis/display/pin.h"

#include <QFrame>

class QBoxLayout;
class QListWidget;

namespace rangelens::ui {

class PictureView;
class Segments;

/// The pinned pixel's value at every stage, with the arithmetic. It is hidden while there is no pin.
class PinPanel : public QFrame {
    Q_OBJECT

public:
    /// The pin is set and drawn on `picture`.
    explicit PinPanel(PictureView* picture);

    /// Null `trace` for a stage that cannot be followed, such as a stale one.
    void showStage(std::shared_ptr<const Trace> trace, int stage, std::vector<Index> positions);
    void unpin();

signals:
    void stageChosen(int stage);

private:
    void addCommands();
    void pin(QPoint pixel);
    void nudge(QPoint step);
    void offerChannels();
    void refresh();

    PictureView* picture_;
    QBoxLayout* heading_;
    Segments* segments_ = nullptr;
    QListWidget* list_;
    std::shared_ptr<const Trace> trace_;
    int stage_ = 0;
    std::vector<Index> positions_;
    std::optional<Point> pin_;
    std::vector<std::string> channels_;
    std::string channel_;
};

} // namespace rangelens::ui
