#include "ui/editor/seed_row.h"

#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QRandomGenerator>
#include <QValidator>

namespace rangelens::ui {
namespace {

class SeedValidator : public QValidator {
public:
    using QValidator::QValidator;

    State validate(QString& text, int& /*position*/) const override {
        bool fits = false;
        text.toULongLong(&fits);
        return fits || text.isEmpty() ? Acceptable : Invalid;
    }
};

} // namespace

SeedRow::SeedRow(Workspace* workspace) {
    auto* field = new QLineEdit(QString::number(workspace->program().seed));
    field->setAccessibleName(tr("Seed"));
    field->setToolTip(tr("Random steps draw what they would after torch.manual_seed with this number"));
    field->setValidator(new SeedValidator(field));
    field->setFixedWidth(56);
    field->setPlaceholderText("0");
    QToolButton* reroll = makeButton(tr("Re-roll"), tr("Draw again with another seed"), {"Ctrl+R"}, "outlined");
    QBoxLayout* row = makeRow(this, {10, 0, 10, 0}, 5);
    row->addWidget(makeLabel(tr("Seed"), "muted"));
    row->addWidget(field, 1);
    row->addWidget(reroll);

    connect(field, &QLineEdit::textChanged, workspace,
            [workspace](const QString& text) { workspace->setSeed(text.toULongLong()); });
    connect(workspace, &Workspace::programChanged, field, [field, workspace] {
        if (field->text().toULongLong() != workspace->program().seed)
            field->setText(QString::number(workspace->program().seed));
    });
    connect(reroll, &QToolButton::clicked, field, [field, workspace] {
        // Short enough to remember, and never the same again.
        constexpr int seeds = 100'000;
        const auto leap = static_cast<std::uint64_t>(QRandomGenerator::global()->bounded(1, seeds));
        field->setText(QString::number((workspace->program().seed % seeds + leap) % seeds));
    });
}

} // namespace rangelens::ui
