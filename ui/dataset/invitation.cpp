#include "ui/dataset/invitation.h"

#include "ui/widgets/controls.h"

namespace rangelens::ui {
namespace {

QFrame* makeBenefitCard(const QString& title, const QString& text) {
    auto* card = new QFrame;
    card->setObjectName("card");
    QBoxLayout* column = makeColumn(card, {14, 12, 14, 14}, 6);
    column->addWidget(makeLabel(title, "title"));
    column->addWidget(makeProse(text, "muted"));
    column->addStretch();
    return card;
}

} // namespace

QWidget* makeAuditInvitation(const std::function<void()>& choose) {
    QBoxLayout* cards = makeRow(nullptr, {}, 12);
    for (const auto& [title, text] :
         {std::pair(QObject::tr("Files that differ"),
                    QObject::tr("A 16-bit or grey file among photos, a damaged one, an image without its mask.")),
          std::pair(QObject::tr("Mean and std"),
                    QObject::tr("Exact figures over every pixel of every result, ready to copy as `Normalize`.")),
          std::pair(QObject::tr("Labels"),
                    QObject::tr("Pixels and files per class, and the masks with ids that do not belong."))})
        cards->addWidget(makeBenefitCard(title, text), 1);
    QToolButton* button =
        makeButton(QObject::tr("Audit a folder…"), QObject::tr("Choose a folder, and run the audit"), {}, "primary");
    QObject::connect(button, &QToolButton::clicked, button, choose);

    auto* invitation = new QWidget;
    QBoxLayout* column = makeColumn(invitation, {40, 0, 40, 0});
    column->addStretch(2);
    column->addWidget(makeLabel(QObject::tr("Check a whole dataset"), "brand"), 0, Qt::AlignHCenter);
    column->addSpacing(6);
    QLabel* scope = makeLabel({}, "muted");
    scope->setObjectName("auditScope");
    column->addWidget(scope, 0, Qt::AlignHCenter);
    column->addSpacing(22);
    column->addLayout(cards);
    column->addSpacing(22);
    column->addWidget(button, 0, Qt::AlignHCenter);
    column->addStretch(3);
    return invitation;
}

} // namespace rangelens::ui
