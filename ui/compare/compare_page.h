#pragma once

#include "core/ops/site.h"

#include <QWidget>

#include <array>
#include <optional>

namespace rangelens::ui {

class LatestJob;
class Picker;
class PicturePane;
class Segments;
class ToneLine;
class Workspace;

/// Any two stages: beside each other, in turn, or as their difference.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(Workspace* workspace);

signals:
    /// Where the second stage is written.
    void stepShown(const rangelens::Span& span);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Outcome;

    QLayout* makeControls();
    QLayout* makePanes();
    /// -1 if there are no stages.
    int stageOf(int side) const;
    void refresh();
    void showPictures();
    void arrangePanes();
    void flick(bool isHeld);
    void measure();
    void showOutcome(const Outcome& outcome);

    Workspace* workspace_;
    LatestJob* job_;
    std::array<Picker*, 2> pickers_;
    Segments* layouts_;
    /// A, B and their difference.
    std::array<PicturePane*, 3> panes_;
    ToneLine* figures_;
    /// Empty for the result's first and last stage.
    std::array<std::optional<int>, 2> chosen_;
    bool isFlicked_ = false;
};

} // namespace rangelens::ui
