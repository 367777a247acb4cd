#include "ui/compare/compare_page.h"

#include "core/analysis/comparison.h"
#include "core/analysis/round_trip/difference.h"
#include "ui/model/latest_job.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/picture_pane.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/segments.h"

#include <QKeyEvent>

namespace rangelens::ui {
namespace {

enum class PaneLayout : std::uint8_t { SideBySide, Single, Difference };

QString figuresOf(const Difference& difference) {
    const Index total = difference.errors.array.size();
    if (total == 0)
        return ComparePage::tr("Neither stage has any values.");
    if (difference.changed == 0)
        return ComparePage::tr("All %1 values are equal.").arg(countText(total));
    return ComparePage::tr("%1 of %2 values differ (%3). Largest difference %4, mean %5, root mean square %6.")
        .arg(countText(difference.changed), countText(total), formatShare(difference.changed, total).c_str(),
             numberText(difference.largest, 4), numberText(difference.mean, 4),
             numberText(difference.rootMeanSquare, 4));
}

QString scaleNoteOf(const Value& first, const Value& second) {
    const std::string one(nameOf(first.meaning.scale()));
    const std::string other(nameOf(second.meaning.scale()));
    if (one.empty() || other.empty() || one == other)
        return {};
    return ComparePage::tr(" The scales differ: A is %1, and B is %2.").arg(one.c_str(), other.c_str());
}

} // namespace

struct ComparePage::Outcome {
    /// Null if the shapes differ.
    std::shared_ptr<const MeasuredValue> errors;
    QString figures;
    bool isEqual = false;
};

ComparePage::ComparePage(Workspace* workspace)
    : workspace_(workspace),
      job_(new LatestJob(this)),
      pickers_{new Picker(tr("Stage A"), tr("The first stage to compare")),
               new Picker(tr("Stage B"), tr("The second stage to compare"))},
      layouts_(new Segments({{tr("Side by side"), tr("A beside B, with linked zoom")},
                             {tr("Single"), tr("B alone, and A while Space is held")},
                             {tr("Difference"), tr("The absolute difference of A and B")}})),
      panes_{new PicturePane(tr("A")), new PicturePane(tr("B")), new PicturePane(tr("Difference of A and B"))},
      figures_(new ToneLine("comparison")) {
    QBoxLayout* column = makeColumn(this, {12, 12, 12, 10}, 10);
    column->addLayout(makeControls());
    column->addLayout(makePanes(), 1);
    column->addWidget(figures_);
    arrangePanes();

    connect(workspace_, &Workspace::opened, panes_[0]->view(), &PictureView::fit);
    connect(workspace_, &Workspace::inspected, this, &ComparePage::refresh);
    connect(layouts_, &Segments::chosen, this, &ComparePage::arrangePanes);
    connect(job_, &LatestJob::failed, this, [this](const QString& message) { showOutcome({nullptr, message}); });
}

QLayout* ComparePage::makeControls() {
    QBoxLayout* row = makeRow(nullptr, {}, 12);
    for (int side = 0; side < 2; ++side) {
        pickers_[side]->layout()->setContentsMargins({});
        row->addWidget(pickers_[side], 1);
        connect(pickers_[side], &Picker::picked, this, [this, side](const std::string& key) {
            chosen_[side] = std::stoi(key);
            refresh();
        });
    }
    QToolButton* hold = makeButton(tr("Hold to flick"), tr("Swap A and B while this or Space is held"), {}, "outlined");
    connect(hold, &QToolButton::pressed, this, [this] { flick(true); });
    connect(hold, &QToolButton::released, this, [this] { flick(false); });
    row->addWidget(layouts_);
    row->addWidget(hold);
    return row;
}

QLayout* ComparePage::makePanes() {
    QBoxLayout* row = makeRow(nullptr, {}, 10);
    for (PicturePane* pane : panes_) {
        row->addWidget(pane, 1);
        pane->view()->installEventFilter(this);
    }
    PicturePane::link(panes_);
    return row;
}

void ComparePage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
    arrangePanes();
}

bool ComparePage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && isFlicked_)
        flick(false);
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key == nullptr || key->key() != Qt::Key_Space || event->type() == QEvent::ShortcutOverride)
        return false;
    if (!key->isAutoRepeat())
        flick(event->type() == QEvent::KeyPress);
    return true;
}

int ComparePage::stageOf(int side) const {
    const Snapshot& snapshot = workspace_->snapshot();
    if (chosen_[side] && *chosen_[side] < std::ssize(snapshot.stages))
        return *chosen_[side];
    int stage = snapshot.codeStageCount() - 1;
    while (side == 0 && stage >= 0 && !snapshot.stages[stage].step.inputs.empty())
        stage = snapshot.stages[stage].step.inputs.front();
    return stage;
}

void ComparePage::refresh() {
    if (!isVisible())
        return;
    const std::vector<InspectedStage>& stages = workspace_->snapshot().stages;
    std::vector<Picker::Choice> choices(stages.size());
    for (std::size_t i = 0; i < stages.size(); ++i)
        choices[i] = {QString("%1. %2").arg(i + 1).arg(stages[i].step.title.c_str()), std::to_string(i)};
    for (int side = 0; side < 2; ++side)
        pickers_[side]->offer(choices, std::to_string(stageOf(side)));
    showPictures();
    if (stageOf(0) < 0 || stageOf(1) < 0) {
        job_->cancel();
        showOutcome({nullptr, tr("There are no stages to compare.")});
        return;
    }
    measure();
    emit stepShown(stages[stageOf(1)].isStale ? Span{} : stages[stageOf(1)].step.site.whole);
}

void ComparePage::showPictures() {
    for (int pane = 0; pane < 2; ++pane) {
        const int side = isFlicked_ ? 1 - pane : pane;
        const InspectedStage* stage = stageOf(side) < 0 ? nullptr : &workspace_->snapshot().stages[stageOf(side)];
        const QString letter = side == 0 ? tr("A") : tr("B");
        panes_[pane]->setTitle(stage != nullptr ? letter + ": " + stage->step.title.c_str() : letter);
        panes_[pane]->showValue(stage != nullptr ? stage->measured.get() : nullptr, {});
        panes_[pane]->view()->setStale(stage != nullptr && stage->isStale);
    }
}

void ComparePage::arrangePanes() {
    const auto chosen = static_cast<PaneLayout>(layouts_->current());
    panes_[0]->setVisible(chosen == PaneLayout::SideBySide);
    panes_[1]->setVisible(chosen != PaneLayout::Difference);
    panes_[2]->setVisible(chosen == PaneLayout::Difference);
    if (isVisible())
        panes_[chosen == PaneLayout::Difference ? 2 : 1]->view()->setFocus();
}

void ComparePage::flick(bool isHeld) {
    isFlicked_ = isHeld;
    showPictures();
}

void ComparePage::measure() {
    const std::vector<InspectedStage>& stages = workspace_->snapshot().stages;
    figures_->state(Tone::Neutral, tr("Comparing…"));
    job_->submit(
        [first = stages[stageOf(0)].measured, second = stages[stageOf(1)].measured](const std::stop_token&) {
            const std::optional<Array> numbers = alignedWith(first->value, second->value);
            if (!numbers)
                return Outcome{nullptr, tr("The shapes differ, so values cannot be compared: A is %1, and B is %2.")
                                            .arg(first->badges.shape.c_str(), second->badges.shape.c_str())};
            const Difference difference = differenceOf(*numbers, second->value);
            return Outcome{
                std::make_shared<const MeasuredValue>(difference.errors, difference.statistics, Mapping::Magnitude),
                figuresOf(difference) + scaleNoteOf(first->value, second->value), difference.changed == 0};
        },
        [this](const Outcome& outcome) { showOutcome(outcome); });
}

void ComparePage::showOutcome(const Outcome& outcome) {
    panes_[2]->showValue(outcome.errors.get(), outcome.figures);
    const bool isStale = panes_[0]->view()->isStale() || panes_[1]->view()->isStale();
    panes_[2]->view()->setStale(isStale);
    figures_->state(outcome.isEqual && !isStale ? Tone::Good : Tone::Neutral,
                    isStale ? tr("Stale: %1").arg(outcome.figures) : outcome.figures);
}

} // namespace rangelens::ui
