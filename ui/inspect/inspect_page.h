#pragma once

#include "core/ops/site.h"

#include <QWidget>

class QToolButton;

namespace rangelens {

class ChannelPanel;
class ElidedLabel;
class PictureView;
class StageStrip;
class Workspace;

/// Every stage as a card, and the selected one as a picture and histograms.
class InspectPage : public QWidget {
    Q_OBJECT

public:
    explicit InspectPage(Workspace* workspace);

signals:
    /// Where the selected stage is written.
    void stepShown(const rangelens::Span& span);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makePicturePane();
    void showSelectedStage();
    /// Without a file, only the invitation to open one is left.
    void hideEmptyParts();

    Workspace* workspace_;
    StageStrip* strip_;
    QWidget* heading_;
    ElidedLabel* title_;
    ElidedLabel* summary_;
    QToolButton* stretch_;
    PictureView* picture_;
    ChannelPanel* channels_;
};

} // namespace rangelens
