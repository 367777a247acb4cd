#include "ui/inspect/inspect_page.h"

#include "core/array/error.h"
#include "ui/inspect/channel_panel.h"
#include "ui/inspect/flow_map.h"
#include "ui/inspect/label_panel.h"
#include "ui/inspect/look_bar.h"
#include "ui/inspect/overlay_bar.h"
#include "ui/inspect/pin_panel.h"
#include "ui/inspect/slice_bar.h"
#include "ui/inspect/stage_strip.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

#include <algorithm>

namespace rangelens::ui {
namespace {

/// "from Resize and > 0"
QString originOf(const InspectedStage& stage, const Snapshot& snapshot) {
    QStringList titles;
    for (const int input : stage.step.inputs)
        titles << QString::fromStdString(snapshot.stages[input].step.title);
    return titles.empty() ? QString() : InspectPage::tr("from %1").arg(titles.join(InspectPage::tr(" and ")));
}

} // namespace

InspectPage::InspectPage(Workspace* workspace)
    : workspace_(workspace),
      map_(new FlowMap),
      strip_(new StageStrip),
      heading_(new QFrame),
      title_(new ElidedLabel("title")),
      summary_(new ElidedLabel("muted")),
      origin_(new ElidedLabel("muted")),
      drawn_(makeParagraph("drawn")),
      picture_(new PictureView(tr("Stage"))),
      looks_(new LookBar(picture_)),
      pin_(new PinPanel(picture_)),
      slices_(new SliceBar),
      overlay_(new OverlayBar),
      labels_(new LabelPanel),
      channels_(new ChannelPanel) {
    QBoxLayout* column = makeColumn(this);
    column->addWidget(map_);
    column->addWidget(strip_);
    QWidget* side = makeSidePanel();
    column->addWidget(makeSplitter(makePicturePane(), side, side, 310), 1);
    map_->hide();
    drawn_->hide();

    connect(workspace_, &Workspace::opened, picture_, &PictureView::fit);
    connect(workspace_, &Workspace::opened, this, &InspectPage::hideEmptyParts);
    connect(workspace_, &Workspace::failed, this, &InspectPage::hideEmptyParts);
    connect(workspace_, &Workspace::inspected, this, &InspectPage::showSnapshot);
    connect(workspace_, &Workspace::opened, labels_, &LabelPanel::showAll);
    connect(labels_, &LabelPanel::isolationChanged, this, &InspectPage::showSelectedStage);
    connect(overlay_, &OverlayBar::styleChanged, this, &InspectPage::showSelectedStage);
    connect(strip_, &StageStrip::selectionChanged, this, &InspectPage::endHighlight);
    connect(map_, &FlowMap::clicked, strip_, &StageStrip::choose);
    connect(slices_, &SliceBar::moved, this, &InspectPage::showSelectedStage);
    connect(channels_, &ChannelPanel::stagePicked, strip_, &StageStrip::choose);
    connect(channels_, &ChannelPanel::channelPicked, slices_, &SliceBar::setChannel);
    connect(strip_, &StageStrip::selectionChanged, this, &InspectPage::showSelectedStage);
    connect(looks_, &LookBar::changed, this, &InspectPage::showPicture);
    connect(workspace_, &Workspace::opened, pin_, &PinPanel::unpin);
    connect(pin_, &PinPanel::stageChosen, strip_, &StageStrip::choose);
    connect(channels_, &ChannelPanel::rangeBrushed, this, [this](std::optional<Interval> range, int channel) {
        brushed_ = range;
        brushedChannel_ = channel;
        showPicture();
    });
}

QWidget* InspectPage::makePicturePane() {
    heading_->setObjectName("stageHeading");
    QBoxLayout* top = makeRow(nullptr, {}, 10);
    title_->setObjectName("stageTitle");
    summary_->setObjectName("summary");
    origin_->setObjectName("origin");
    drawn_->setObjectName("drawn");
    top->addWidget(title_);
    top->addWidget(origin_, 1);
    top->addWidget(looks_);
    QBoxLayout* lines = makeColumn(heading_, {14, 7, 10, 8}, 1);
    lines->addLayout(top);
    lines->addWidget(summary_);
    lines->addWidget(drawn_);

    auto* pane = new QWidget;
    QBoxLayout* column = makeColumn(pane);
    column->addWidget(heading_);
    column->addWidget(picture_, 1);
    column->addWidget(slices_);
    column->addWidget(overlay_);
    return pane;
}

QWidget* InspectPage::makeSidePanel() {
    auto* panel = new QWidget;
    QBoxLayout* column = makeColumn(panel);
    channels_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    column->addWidget(pin_);
    column->addWidget(labels_, 5);
    column->addWidget(channels_, 4);
    return panel;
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

void InspectPage::showSnapshot() {
    constexpr std::size_t cardsInView = 4;
    highlighted_.reset();
    const Flow flow(workspace_->snapshot());
    strip_->showSnapshot(workspace_->snapshot(), flow);
    map_->showFlow(flow);
    map_->setVisible(flow.chains.size() > 1 || flow.nodes.size() > cardsInView);
    showSelectedStage();
}

void InspectPage::selectStageAt(int byte) {
    const std::vector<int> stages = workspace_->snapshot().stagesAt(byte);
    if (stages.empty())
        return;
    const auto current = std::ranges::find(stages, strip_->selected());
    strip_->choose(stages.end() - current > 1 ? *std::next(current) : stages.front());
}

void InspectPage::highlight(const Finding* finding) {
    if (finding != nullptr)
        strip_->choose(finding->stage);
    highlighted_ = finding != nullptr ? std::optional(*finding) : std::nullopt;
    showSelectedStage();
}

void InspectPage::endHighlight() {
    highlighted_.reset();
    emit highlightEnded();
}

bool InspectPage::showsLabels(const InspectedStage& stage) const {
    const Look look = looks_->look();
    return stage.labels && look.mapping == Mapping::Nominal && !look.channel && look.colourMap == ColourMap::Grey;
}

Display InspectPage::displayOf(const InspectedStage& stage) {
    const MeasuredValue& measured = *stage.measured;
    const std::vector<std::string>& names = measured.display.channels();
    looks_->offerChannels(std::ssize(names) <= mostShownChannels ? names : std::vector<std::string>());
    slices_->showAxes(extraAxesOf(showsLabels(stage) ? stage.labels->map.ids : measured.value));
    if (showsLabels(stage))
        return labelDisplay(measured.value, stage.labels, slices_->positions(), labels_->isolated());
    const ShownSlice slice = sliceOf(measured.value, measured.statistics, slices_->positions());
    return displayWith(looks_->look(), slice.value, slice.statistics);
}

Display InspectPage::withPartner(Display display, const InspectedStage& stage) const {
    const std::optional<OverlayStyle> style = overlay_->overlayStyle();
    if (!stage.partner || !style || highlighted_ || brushed_ || (stage.labels && !showsLabels(stage)))
        return display;
    const InspectedStage& other = workspace_->snapshot().stages[stage.partner->stage];
    const Value& value = other.measured->value;
    const Display partner = other.labels ? labelDisplay(value, other.labels, slices_->positions())
                                         : Display(sliceNear(value, slices_->positions()), other.measured->statistics);
    return overlaid(std::move(display), stage.labels ? Role::Mask : Role::Image, partner,
                    pairing(stage.measured->value, value), *style);
}

Display InspectPage::withHighlight(Display display, const InspectedStage& stage) const {
    if (brushed_)
        return highlighted(std::move(display), *brushed_, brushedChannel_);
    if (!highlighted_)
        return display;
    const Value& value = stage.measured->value;
    const Value affected =
        value.withValues(highlighted_->affected.value_or(Array::filled(1, value.shape(), DType::Bool)));
    return highlighted(std::move(display), sliceNear(affected, slices_->positions()));
}

void InspectPage::showHeading(const InspectedStage& stage) {
    title_->setLine(QString::fromStdString(stage.step.title));
    origin_->setLine(originOf(stage, workspace_->snapshot()));
    summary_->setLine(
        stage.step.effect.isSkipped    ? tr("This step does not handle this kind of input, and passed it on untouched.")
        : !stage.step.inferred.empty() ? tr("By its values, it %1.").arg(QString::fromStdString(stage.step.inferred))
                                       : QString::fromStdString(stage.step.operation->summary));
    drawn_->setText(tr("Drawn at random: %1").arg(QString::fromStdString(stage.step.drawn)));
    drawn_->setVisible(!stage.step.drawn.empty());
}

void InspectPage::showPicture() {
    if (strip_->selected() < 0)
        return;
    const Snapshot& snapshot = workspace_->snapshot();
    const InspectedStage& stage = snapshot.stages[strip_->selected()];
    try {
        picture_->setDisplay(withHighlight(withPartner(displayOf(stage), stage), stage));
    } catch (const PythonError& error) {
        picture_->setPlaceholder(tr("There is no picture with this mapping: Python would raise %1.\n%2.")
                                     .arg(error.type().c_str(), error.what()));
        picture_->setDisplay({});
    } catch (const Refusal& refusal) {
        picture_->setPlaceholder(tr("There is no picture with this mapping: %1.").arg(refusal.what()));
        picture_->setDisplay({});
    }
    picture_->setStale(stage.isStale);
    pin_->showStage(stage.isStale || stage.isUnused ? nullptr : snapshot.trace, strip_->selected(),
                    slices_->positions());
}

void InspectPage::showSelectedStage() {
    map_->setSelected(strip_->selected());
    if (strip_->selected() < 0) {
        picture_->setDisplay({});
        channels_->showStage(workspace_->snapshot(), -1, {});
        pin_->showStage({}, 0, {});
        slices_->showAxes({});
        labels_->showTable({});
        overlay_->hide();
        return;
    }
    const InspectedStage& stage = workspace_->snapshot().stages[strip_->selected()];
    showHeading(stage);
    overlay_->showPair(stage, workspace_->snapshot());
    labels_->showTable(stage.labels);
    showPicture();
    channels_->showStage(workspace_->snapshot(), strip_->selected(), slices_->channel());
    if (isVisible())
        emit stepShown(stage.isStale ? Span{} : stage.step.site.whole);
}

} // namespace rangelens::ui
