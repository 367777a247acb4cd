#include "ui/editor/names_form.h"

#include "core/program/evaluator/wording.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QLineEdit>

#include <algorithm>

namespace rangelens::ui {
namespace {

constexpr int nameRowHeight = 28;
constexpr int nameRowGap = 4;
constexpr int nameFormFoot = 6;

} // namespace

NamesForm::NamesForm(Workspace* workspace) : workspace_(workspace), form_(new QFormLayout(makeScrolled(this))) {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    form_->setContentsMargins(16, 0, 12, nameFormFoot);
    form_->setVerticalSpacing(nameRowGap);
    form_->setHorizontalSpacing(10);
    for (const auto& [name, value] : workspace_->program().settings)
        addRow(name, value);
    showNames();
    connect(workspace_, &Workspace::inspected, this, &NamesForm::showNames);
}

void NamesForm::addRow(const std::string& name, const std::string& value) {
    const auto known = std::ranges::find_if(rows_, [&](const Row& row) { return row.name == name; });
    if (known != rows_.end()) {
        if (!value.empty())
            known->field->setText(QString::fromStdString(value));
        return;
    }
    auto* label = new ElidedLabel("code", Qt::ElideMiddle);
    label->setFont(codeFont(12));
    label->setLine(QString::fromStdString(name));
    label->setFixedSize(std::min(label->sizeHint().width(), 140), nameRowHeight);
    auto* field = new QLineEdit(QString::fromStdString(value));
    field->setAccessibleName(label->text());
    field->setFont(codeFont(12));
    field->setFixedHeight(nameRowHeight);
    field->setPlaceholderText(tr("its value"));
    field->setClearButtonEnabled(true);
    QToolButton* offer = makeButton({}, tr("Fill this in, so that the name stands for the open file"), {}, "outlined");
    QBoxLayout* line = makeRow(nullptr, {}, 6);
    line->addWidget(field, 1);
    line->addWidget(offer);
    form_->addRow(label, line);
    rows_.push_back({name, field, offer});

    connect(field, &QLineEdit::textChanged, this, &NamesForm::applyValues);
    connect(offer, &QToolButton::clicked, field, [field, offer] {
        field->setFocus();
        field->setText(offer->text());
    });
}

void NamesForm::showNames() {
    const std::optional<Problem>& problem = workspace_->snapshot().problem;
    const std::vector<std::string> needed = problem ? problem->undefinedNames : std::vector<std::string>{};
    // Half-typed code says nothing about which names it needs.
    const bool isUnfinished = problem && problem->cause == Problem::Cause::Syntax;
    for (auto i = static_cast<int>(rows_.size()); i-- > 0 && !isUnfinished;) {
        const Row& row = rows_[i];
        if (row.field->text().isEmpty() && !row.field->hasFocus() && !std::ranges::contains(needed, row.name)) {
            rows_.erase(rows_.begin() + i);
            form_->removeRow(i);
        }
    }
    for (const std::string& name : needed)
        addRow(name, {});
    showOffers();
    // Half a row shows that there are more to scroll to.
    const int pitch = nameRowHeight + nameRowGap;
    setFixedHeight(std::min(form_->rowCount() * pitch - nameRowGap + nameFormFoot, pitch * 9 / 2));
    setVisible(!rows_.empty());
}

void NamesForm::showOffers() {
    for (const Row& row : rows_) {
        row.offer->setText(offerFor(row.name));
        row.offer->setVisible(!row.offer->text().isEmpty() && row.field->text().isEmpty());
    }
}

void NamesForm::applyValues() {
    std::vector<std::pair<std::string, std::string>> settings;
    for (const Row& row : rows_)
        if (const QString value = row.field->text().trimmed(); !value.isEmpty())
            settings.emplace_back(row.name, value.toStdString());
    workspace_->setSettings(std::move(settings));
    showOffers();
}

QString NamesForm::offerFor(const std::string& name) const {
    if (!suggestsPixels(name))
        return {};
    const bool isMask = suggestsMask(name) && workspace_->inputs().mask;
    QString path = isMask ? "mask_path" : "path";
    if (suggestsPath(name))
        return path;
    const FileFacts& facts = isMask ? workspace_->snapshot().mask : workspace_->snapshot().file;
    if (!facts.entries.empty())
        return {};
    if (facts.kind == Kind::Pil)
        return "Image.open(" + path + ")";
    return (facts.kind == Kind::Tensor ? "torch.load(" : "np.load(") + path + ")";
}

} // namespace rangelens::ui
