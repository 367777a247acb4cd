#include "ui/findings/finding_card.h"

#include "ui/findings/fix_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/severity.h"

namespace rangelens::ui {
namespace {

/// "Error, line 3"
QString titleOf(const Finding& finding) {
    const std::array names{FindingCard::tr("Info"), FindingCard::tr("Warning"), FindingCard::tr("Error")};
    const QString& name = names.at(static_cast<std::size_t>(finding.severity));
    return finding.span.isWritten() ? FindingCard::tr("%1, line %2").arg(name).arg(finding.span.line) : name;
}

} // namespace

FindingCard::FindingCard(const Finding& finding)
    : finding_(finding),
      show_(makeButton(tr("Show"), tr("Go to the stage and highlight the affected pixels"), {}, "outlined")) {
    setObjectName("finding");
    setProperty("severity", QString::fromStdString(std::string(nameOf(finding.severity))));
    show_->setCheckable(true);
    auto* id = new ElidedLabel("muted");
    id->setLine(QString::fromStdString(finding.id));
    QLabel* message = makeProse(QString::fromStdString(finding.message), finding.isAlarm() ? "figure" : "muted");
    message->setObjectName("message");
    QBoxLayout* heading = makeRow(nullptr, {}, 7);
    heading->addWidget(new ToneSign(toneOf(finding.severity)));
    heading->addWidget(makeLabel(titleOf(finding), finding.isAlarm() ? "title" : "muted"));
    heading->addWidget(id, 1);
    heading->addWidget(show_);
    QBoxLayout* column = makeColumn(this, {10, 7, 8, 9}, 4);
    column->addLayout(heading);
    column->addWidget(message);
    if (finding.of > 1)
        column->addWidget(makeLabel(
            tr("In %1 of %2 draws, first with seed %3").arg(finding.count).arg(finding.of).arg(finding.seed), "muted"));
    if (!finding.consequences.empty())
        addConsequences();
    connect(show_, &QToolButton::clicked, this, [this](bool isOn) { emit showClicked(this, isOn); });
}

void FindingCard::addConsequences() {
    const std::size_t count = finding_.consequences.size();
    const QString text = count == 1 ? tr("1 consequence") : tr("%1 consequences").arg(count);
    QToolButton* fold = makeButton("▸ " + text, tr("What goes wrong later because of this"), {}, "fold");
    auto* folded = new QWidget;
    QBoxLayout* column = makeColumn(folded, {}, 4);
    for (const Finding& consequence : finding_.consequences) {
        auto* card = new FindingCard(consequence);
        card->setObjectName("consequence");
        column->addWidget(card);
        connect(card, &FindingCard::showClicked, this, &FindingCard::showClicked);
    }
    layout()->addWidget(fold);
    layout()->addWidget(folded);
    folded->hide();
    connect(fold, &QToolButton::clicked, folded, [=] {
        folded->setVisible(folded->isHidden());
        fold->setText((folded->isHidden() ? "▸ " : "▾ ") + text);
    });
}

void FindingCard::offerFix(const Fix& fix, const std::string& code) {
    auto* view = new FixView(fix, code);
    layout()->addWidget(view);
    connect(view, &FixView::applyClicked, this, [this, fix] { emit fixChosen(fix); });
}

void FindingCard::setShown(bool shown) {
    show_->setChecked(shown);
}

} // namespace rangelens::ui
