#include "ui/input_panel.h"

#include "core/analysis/axes.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picker.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QRegularExpressionValidator>

#include <algorithm>

namespace rangelens::ui {
namespace {

/// "3×64×96 as C×H×W"
QString describeAxisOrder(const std::string& order, const Shape& shape) {
    QStringList letters;
    QStringList lengths;
    for (std::size_t i = 0; i < std::min(order.size(), shape.size()); ++i) {
        letters << QString(QChar(order[i]));
        lengths << QString::number(shape[i]);
    }
    return lengths.join("×") + InputPanel::tr(" as ") + letters.join("×");
}

QLineEdit* makeNumberField(const QString& name, const QString& toolTip, const QString& pattern,
                           std::optional<std::int64_t> number) {
    auto* field = new QLineEdit(number ? QString::number(*number) : QString());
    field->setAccessibleName(name);
    field->setToolTip(toolTip);
    field->setPlaceholderText(InputPanel::tr("not set"));
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(pattern), field));
    return field;
}

std::optional<std::int64_t> numberIn(const QLineEdit& field) {
    return field.hasAcceptableInput() ? std::optional<std::int64_t>(field.text().toLongLong()) : std::nullopt;
}

} // namespace

InputPanel::InputPanel(Workspace* workspace)
    : workspace_(workspace),
      entry_(new Picker(tr("Array"), tr("Which of the file's arrays opens, where the code names none"))),
      axes_(new Picker(tr("Axes"), tr("Which axis is height, width and channels; N is any other. No value moves."))),
      maskName_(new ElidedLabel("", Qt::ElideMiddle)),
      maskHint_(makeParagraph("muted")),
      maskRow_(makeMaskRow()),
      expectationsRow_(makeExpectationsRow()) {
    setObjectName("inputPanel");
    maskHint_->setObjectName("maskHint");
    maskHint_->setText(tr("The code does not open this mask. Its name there is mask_path."));
    maskHint_->setContentsMargins(16, 0, 12, 6);
    QBoxLayout* column = makeColumn(this, {0, 10, 0, 4});
    for (QWidget* part : std::initializer_list<QWidget*>{entry_, axes_, maskRow_, maskHint_, expectationsRow_})
        column->addWidget(part);
    hide();

    connect(workspace_, &Workspace::inspected, this, &InputPanel::showInputs);
    // A choice that could not be read is taken back.
    connect(workspace_, &Workspace::failed, this, &InputPanel::showInputs);
    connect(entry_, &Picker::picked, workspace_, &Workspace::setEntry);
    connect(axes_, &Picker::picked, workspace_, &Workspace::setAxes);
}

QWidget* InputPanel::makeMaskRow() {
    auto* widget = new QWidget;
    QToolButton* remove = makeButton(tr("Remove"), tr("Close the mask. Its file stays as it is."), {}, "outlined");
    maskName_->setObjectName("maskName");
    QBoxLayout* row = makeRow(widget, {16, 0, 12, 6}, 6);
    row->addWidget(makeFieldLabel(tr("Mask"), remove));
    row->addWidget(maskName_, 1);
    row->addWidget(remove);
    connect(remove, &QToolButton::clicked, this, [this] { workspace_->setMask(nullptr); });
    return widget;
}

QWidget* InputPanel::makeExpectationsRow() {
    auto* widget = new QWidget;
    QLineEdit* classes = makeNumberField(tr("Classes"), tr("How many classes the loss expects"), "[1-9][0-9]{0,17}",
                                         workspace_->expectations().classes);
    QLineEdit* ignored = makeNumberField(tr("Ignore index"), tr("The id that the loss skips, such as 255 or -100"),
                                         "-?[0-9]{1,18}", workspace_->expectations().ignoreIndex);
    QBoxLayout* row = makeRow(widget, {16, 0, 12, 6}, 6);
    for (QLineEdit* field : {classes, ignored}) {
        row->addWidget(makeFieldLabel(field->accessibleName(), field));
        row->addWidget(field, 1);
        connect(field, &QLineEdit::textChanged, this,
                [=, this] { workspace_->setExpectations({numberIn(*classes), numberIn(*ignored)}); });
    }
    row->insertSpacing(2, 8);
    return widget;
}

void InputPanel::showInputs() {
    std::vector<Picker::Choice> entries;
    for (const std::string& entry : workspace_->snapshot().file.entries)
        entries.push_back({QString::fromStdString(entry), entry});
    const std::string& chosen = workspace_->inputs().entry;
    entry_->offer(std::move(entries), chosen.empty() ? workspace_->snapshot().file.defaultEntry : chosen);
    showAxes();
    showMask();
    expectationsRow_->setVisible(workspace_->inputs().mask || workspace_->inputs().role == Role::Mask);
    setVisible(!entry_->isHidden() || !axes_->isHidden() || !expectationsRow_->isHidden());
}

void InputPanel::showAxes() {
    const FileFacts& file = workspace_->snapshot().file;
    const std::string& chosen = workspace_->inputs().axes;
    std::vector<Picker::Choice> choices;
    if (file.kind != Kind::Pil && file.shape.size() >= 2) {
        std::vector<std::string> orders = usualAxisOrders(static_cast<int>(file.shape.size()));
        if (!chosen.empty() && !std::ranges::contains(orders, chosen))
            orders.push_back(chosen);
        choices.push_back({tr("%1 (guess)").arg(describeAxisOrder(file.guessedAxes, file.shape)), {}});
        for (const std::string& order : orders)
            if (order != file.guessedAxes)
                choices.push_back({describeAxisOrder(order, file.shape), order});
    }
    axes_->offer(std::move(choices), chosen);
}

void InputPanel::showMask() {
    const auto& mask = workspace_->inputs().mask;
    const Snapshot& snapshot = workspace_->snapshot();
    const bool isUnused = !snapshot.stages.empty() && snapshot.stages.back().isUnused;
    maskRow_->setVisible(mask != nullptr);
    maskHint_->setVisible(mask && isUnused);
    if (!mask)
        return;
    const QString path = QString::fromStdString(mask->name());
    maskName_->setLine(QFileInfo(path).fileName());
    maskName_->setToolTip(plainToolTip(path));
}

} // namespace rangelens::ui
