#pragma once

#include "core/array/scan.h"
#include "core/findings/finding.h"

#include <QWidget>

class QLabel;

namespace rangelens {
class Display;
}

namespace rangelens::ui {

class ChannelPanel;
class ElidedLabel;
class FlowMap;
class LabelPanel;
class LookBar;
class OverlayBar;
class PictureView;
class PinPanel;
class SliceBar;
class StageStrip;
class Workspace;
struct InspectedStage;

/// Every stage as a card, and the selected one as a picture and histograms.
class InspectPage : public QWidget {
    Q_OBJECT

public:
    explicit InspectPage(Workspace* workspace);

    /// Selects the stage written at this byte of the code. Of several, each call takes the next.
    void selectStageAt(int byte);
    /// Goes to its stage and marks its pixels, until another stage is selected. Null ends that.
    void highlight(const Finding* finding);
    StageStrip* strip() const { return strip_; }
    const PictureView* picture() const { return picture_; }

signals:
    /// Where the selected stage is written.
    void stepShown(const rangelens::Span& span);
    void highlightEnded();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makePicturePane();
    QWidget* makeSidePanel();
    /// Whether a mask is shown in its classes' colours.
    bool showsLabels(const InspectedStage& stage) const;
    /// Also gives the slice bar its axes.
    Display displayOf(const InspectedStage& stage);
    Display withPartner(Display display, const InspectedStage& stage) const;
    Display withHighlight(Display display, const InspectedStage& stage) const;
    void endHighlight();
    void showSnapshot();
    void showSelectedStage();
    void showPicture();
    void showHeading(const InspectedStage& stage);
    /// Without a file, only the invitation to open one is left.
    void hideEmptyParts();

    Workspace* workspace_;
    FlowMap* map_;
    StageStrip* strip_;
    QWidget* heading_;
    ElidedLabel* title_;
    ElidedLabel* summary_;
    ElidedLabel* origin_;
    QLabel* drawn_;
    PictureView* picture_;
    LookBar* looks_;
    PinPanel* pin_;
    SliceBar* slices_;
    OverlayBar* overlay_;
    LabelPanel* labels_;
    ChannelPanel* channels_;
    std::optional<Finding> highlighted_;
    /// The values marked in a histogram, and its channel or -1.
    std::optional<Interval> brushed_;
    int brushedChannel_ = -1;
};

} // namespace rangelens::ui
