#include "ui/inspect/stage_strip.h"

#include "ui/inspect/stage_card.h"
#include "ui/model/flow.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QCoreApplication>
#include <QScrollBar>
#include <QWheelEvent>

namespace rangelens::ui {

StageStrip::StageStrip() : row_(makeRow(makeScrolled(this), {12, 11, 12, 0}, 2)), group_(new QButtonGroup(this)) {
    setFixedHeight(StageCard::cardHeight + 22);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    row_->addStretch();
    connect(group_, &QButtonGroup::idToggled, this, [this](int stage, bool isOn) {
        if (isOn)
            select(stage);
    });
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, &StageStrip::revealSelection, Qt::QueuedConnection);
}

void StageStrip::showSnapshot(const Snapshot& snapshot, const Flow& flow) {
    const auto& stages = snapshot.stages;
    const QSignalBlocker quiet(group_);
    lastOfCode_ = snapshot.codeStageCount() - 1;
    resizeCards(flow.nodes.size());
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const std::vector<int>& inputs = stages[i].step.inputs;
        cards_[i]->showStage(stages[i], inputs.empty() ? nullptr : &stages[inputs.front()], flow.nodes[i].severity);
    }
    selected_ = chosen_ && *chosen_ < std::ssize(stages) ? *chosen_ : lastOfCode_;
    if (selected_ >= 0)
        cards_[selected_]->setChecked(true);
    if (snapshot.problem && cards_.size() > stages.size())
        cards_.back()->showProblem(*snapshot.problem, flow.nodes.back().title);
    arrangeCards(flow);
}

void StageStrip::arrangeCards(const Flow& flow) {
    int place = 0;
    for (const FlowChain& chain : flow.chains) {
        for (const int node : chain.nodes) {
            StageCard* card = cards_[node];
            card->setLead(node != chain.nodes.front(), flow.chains.size() > 1 ? chain.name : QString());
            if (row_->itemAt(place)->widget() != card) {
                row_->removeWidget(card);
                row_->insertWidget(place, card, 0, Qt::AlignTop);
            }
            ++place;
        }
    }
}

void StageStrip::choose(int stage) {
    if (stage >= 0 && stage < std::ssize(cards_))
        cards_[stage]->setChecked(true);
}

void StageStrip::resizeCards(std::size_t count) {
    for (; cards_.size() > count; cards_.pop_back())
        delete cards_.back();
    while (cards_.size() < count) {
        const auto index = static_cast<int>(cards_.size());
        cards_.push_back(new StageCard);
        group_->addButton(cards_.back(), index);
        row_->insertWidget(index, cards_.back(), 0, Qt::AlignTop);
    }
}

void StageStrip::select(int stage) {
    selected_ = stage;
    chosen_ = stage != lastOfCode_ ? std::optional(stage) : std::nullopt;
    ensureWidgetVisible(cards_[stage], 60, 0);
    emit selectionChanged();
}

void StageStrip::revealSelection() {
    if (selected_ < 0)
        return;
    const bool endsInProblem = !cards_.back()->isCheckable();
    ensureWidgetVisible(!chosen_ && endsInProblem ? cards_.back() : cards_[selected_], 40, 0);
}

void StageStrip::wheelEvent(QWheelEvent* event) {
    QCoreApplication::sendEvent(horizontalScrollBar(), event);
    event->accept();
}

} // namespace rangelens::ui
