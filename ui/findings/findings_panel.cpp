#include "ui/findings/findings_panel.h"

#include "ui/editor/code_editor.h"
#include "ui/findings/finding_card.h"
#include "ui/findings/fix_view.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"

#include <algorithm>

namespace rangelens::ui {
namespace {

constexpr int findingsHeadingHeight = 34;

/// "2 errors, 1 info"
QString countsOf(const std::vector<Finding>& findings) {
    QStringList parts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Info}) {
        const auto count =
            std::ranges::count_if(findings, [&](const Finding& finding) { return finding.severity == severity; });
        if (count > 0)
            parts << QString::fromStdString(std::to_string(count).append(" ").append(nameOf(severity))) +
                         (count > 1 ? "s" : "");
    }
    return parts.join(", ");
}

} // namespace

FindingsPanel::FindingsPanel(Workspace* workspace, CodeEditor* editor)
    : workspace_(workspace),
      editor_(editor),
      count_(makeLabel({}, "muted")),
      verdict_(new ToneLine("findingsVerdict")),
      unchecked_(new ToneLine("unchecked")),
      appliedText_(new ToneLine("appliedFix")),
      applied_(makeAppliedRow()) {
    setObjectName("findingsPanel");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* area = new QScrollArea;
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    column_ = makeColumn(makeScrolled(area), {12, 0, 12, 12}, 8);
    column_->addWidget(applied_);
    column_->addWidget(verdict_);
    column_->addWidget(unchecked_);
    column_->addStretch();
    area->widget()->installEventFilter(this);
    auto* heading = new QWidget;
    heading->setFixedHeight(findingsHeadingHeight);
    QBoxLayout* row = makeRow(heading, {16, 2, 14, 0});
    row->addWidget(makeLabel(tr("FINDINGS"), "section"), 1);
    row->addWidget(count_);
    QBoxLayout* column = makeColumn(this);
    column->addWidget(heading);
    column->addWidget(area);
    hide();

    connect(workspace_, &Workspace::inspected, this, &FindingsPanel::showFindings);
    connect(workspace_, &Workspace::furtherRunsDone, this, &FindingsPanel::showFindings);
    connect(workspace_, &Workspace::fixesFound, this, &FindingsPanel::showFixes);
    connect(workspace_, &Workspace::opened, applied_, &QWidget::hide);
    connect(workspace_, &Workspace::programChanged, this, [this] {
        applied_->hide();
        for (FixView* fix : findChildren<FixView*>())
            fix->setEnabled(false);
    });
}

QWidget* FindingsPanel::makeAppliedRow() {
    auto* widget = new QWidget;
    QToolButton* undo = makeButton(tr("Undo"), tr("Take the fix back"), {}, "outlined");
    QBoxLayout* row = makeRow(widget, {}, 8);
    row->addWidget(appliedText_, 1);
    row->addWidget(undo, 0, Qt::AlignTop);
    widget->hide();
    connect(undo, &QToolButton::clicked, editor_, &CodeEditor::undo);
    return widget;
}

QSize FindingsPanel::sizeHint() const {
    const int wanted = findingsHeadingHeight + column_->totalHeightForWidth(width()) + 2 * frameWidth() + 2;
    return {0, std::min(wanted, window()->height() * 12 / 25)};
}

bool FindingsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
        updateGeometry();
    return QFrame::eventFilter(watched, event);
}

void FindingsPanel::showNone() {
    for (FindingCard* card : findChildren<FindingCard*>())
        card->setShown(false);
}

void FindingsPanel::showFindings() {
    const std::vector<Finding>& findings = workspace_->snapshot().findings;
    qDeleteAll(std::exchange(cards_, {}));
    for (const Finding& finding : findings) {
        cards_.push_back(new FindingCard(finding));
        column_->insertWidget(column_->indexOf(unchecked_), cards_.back());
        connect(cards_.back(), &FindingCard::fixChosen, this, &FindingsPanel::applyFix);
        connect(cards_.back(), &FindingCard::showClicked, this, [this](const FindingCard* clicked, bool isOn) {
            if (isOn && showElsewhere(clicked->finding()))
                return;
            emit findingShown(isOn ? &clicked->finding() : nullptr);
            for (FindingCard* card : findChildren<FindingCard*>())
                card->setShown(isOn && card == clicked);
        });
    }
    count_->setText(countsOf(findings));
    showVerdict();
    show();
}

/// Whether it takes another seed or pipeline to show it.
bool FindingsPanel::showElsewhere(const Finding& finding) {
    if (finding.showsInStages || (finding.pipeline.empty() && finding.seed == workspace_->program().seed))
        return false;
    workspace_->setSeed(finding.seed);
    if (!finding.pipeline.empty())
        workspace_->setResult(finding.pipeline);
    return true;
}

void FindingsPanel::showVerdict() {
    const Snapshot& snapshot = workspace_->snapshot();
    QStringList gaps;
    // The editor says where a run stopped.
    if (!snapshot.problem)
        for (const Unchecked& gap : snapshot.unchecked)
            gaps << QString::fromStdString(gap.why);
    unchecked_->state(Tone::Neutral, tr("Not all was checked. %1").arg(gaps.join(' ')));
    unchecked_->setVisible(!gaps.isEmpty());
    if (snapshot.problem)
        verdict_->state(Tone::Neutral, tr("The check is incomplete until the code runs."));
    else if (snapshot.awaitsFurtherRuns)
        verdict_->state(Tone::Neutral, tr("Checking further…"));
    else if (snapshot.draws > 1)
        verdict_->state(Tone::Good, tr("Nothing found on this input, in %1 draws.").arg(snapshot.draws));
    else
        verdict_->state(Tone::Good, tr("Nothing found on this input."));
    verdict_->setVisible(cards_.empty() && gaps.isEmpty());
}

void FindingsPanel::showFixes() {
    const Snapshot& snapshot = workspace_->snapshot();
    for (std::size_t i = 0; i < cards_.size(); ++i)
        if (const std::optional<Fix>& fix = snapshot.findings[i].fix)
            cards_[i]->offerFix(*fix, snapshot.code);
}

void FindingsPanel::applyFix(const Fix& fix) {
    editor_->rewrite(QString::fromStdString(fix.code));
    editor_->setFocus();
    appliedText_->state(Tone::Good, tr("Applied: %1").arg(QString::fromStdString(fix.summary)));
    applied_->show();
}

} // namespace rangelens::ui
