#include "ui/inspect/inspect_page.h"

#include "ui/inspect/channel_panel.h"
#include "ui/inspect/stage_strip.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

namespace rangelens {

InspectPage::InspectPage(Workspace* workspace)
    : workspace_(workspace),
      strip_(new StageStrip),
      heading_(new QFrame),
      title_(new ElidedLabel("title")),
      summary_(new ElidedLabel("muted")),
      stretch_(makeButton(tr("Stretch contrast"),
                          tr("Show the lowest value as black and the highest as white. The data stays as it is."), {},
                          "outlined")),
      picture_(new PictureView(tr("Stage"))),
      channels_(new ChannelPanel) {
    QBoxLayout* column = makeColumn(this);
    column->addWidget(strip_);
    column->addWidget(makeSplitter(makePicturePane(), channels_, channels_, 300), 1);
    stretch_->setCheckable(true);

    connect(workspace_, &Workspace::opened, picture_, &PictureView::fit);
    connect(workspace_, &Workspace::opened, this, &InspectPage::hideEmptyParts);
    connect(workspace_, &Workspace::failed, this, &InspectPage::hideEmptyParts);
    connect(workspace_, &Workspace::inspected, this, [this] {
        strip_->showSnapshot(workspace_->snapshot());
        showSelectedStage();
    });
    connect(strip_, &StageStrip::selectionChanged, this, &InspectPage::showSelectedStage);
    connect(stretch_, &QToolButton::toggled, this, &InspectPage::showSelectedStage);
}

QWidget* InspectPage::makePicturePane() {
    heading_->setObjectName("stageHeading");
    QBoxLayout* top = makeRow(nullptr, {}, 10);
    top->addWidget(title_, 1);
    top->addWidget(stretch_);
    QBoxLayout* lines = makeColumn(heading_, {14, 7, 10, 8}, 1);
    lines->addLayout(top);
    lines->addWidget(summary_);

    auto* pane = new QWidget;
    QBoxLayout* column = makeColumn(pane);
    column->addWidget(heading_);
    column->addWidget(picture_, 1);
    return pane;
}

void InspectPage::hideEmptyParts() {
    const bool hasFile = workspace_->inputs().file != nullptr;
    for (QWidget* part : std::initializer_list<QWidget*>{strip_, heading_, channels_})
        part->setVisible(hasFile);
    picture_->setPlaceholder(hasFile ? QString() : tr("Open, drop or paste an image, or pick a sample."));
}

void InspectPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    showSelectedStage();
}

void InspectPage::showSelectedStage() {
    if (strip_->selected() < 0) {
        picture_->setDisplay({});
        channels_->showStatistics({}, false);
        return;
    }
    const InspectedStage& stage = workspace_->snapshot().stages[strip_->selected()];
    const MeasuredValue& measured = *stage.measured;
    title_->setLine(QString::fromStdString(stage.step.title));
    summary_->setLine(stage.step.passedThrough
                          ? tr("This step does not handle this kind of input, and passed it on untouched.")
                          : QString::fromStdString(stage.step.operation->summary));
    picture_->setDisplay(stretch_->isChecked() ? Display(measured.value, measured.statistics, Mapping::Stretch)
                                               : measured.display);
    picture_->setStale(stage.isStale);
    channels_->showStatistics(measured.statistics, stage.isStale);
    if (isVisible())
        emit stepShown(stage.isStale ? Span{} : stage.step.site.whole);
}

} // namespace rangelens
