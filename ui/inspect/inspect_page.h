#pragma once

#include "core/ops/site.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace rangelens {

class ChannelPanel;
class ElidedLabel;
class FlowMap;
class PictureView;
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

signals:
    /// Where the selected stage is written.
    void stepShown(const rangelens::Span& span);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makePicturePane();
    void showSnapshot();
    void showSelectedStage();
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
    QToolButton* stretch_;
    PictureView* picture_;
    SliceBar* slices_;
    ChannelPanel* channels_;
};

} // namespace rangelens
