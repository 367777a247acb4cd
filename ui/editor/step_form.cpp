#include "ui/editor/step_form.h"

#include "core/program/editing/step_order.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/field_grid.h"
#include "ui/model/workspace.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

namespace rangelens::ui {
namespace {

constexpr int tallestFields = 140;
/// In a lower panel the fields start folded, to leave room for the code.
constexpr int roomyPanelHeight = 400;

const Step* stepWrittenAt(const Snapshot& snapshot, const Span& span) {
    for (const InspectedStage& stage : snapshot.stages)
        if (span.isWritten() && !stage.isStale && stage.step.site.whole == span)
            return &stage.step;
    return nullptr;
}

void addCommandFor(QWidget* owner, QToolButton* button, const QString& text, const QKeySequence& shortcut) {
    addCommand(owner, "Pipeline", text, shortcut, [button] {
        if (button->isVisible())
            button->click();
    });
}

} // namespace

StepForm::StepForm(Workspace* workspace, CodeEditor* editor)
    : workspace_(workspace),
      editor_(editor),
      fold_(makeButton({}, tr("Show or hide this step's arguments"), {}, "small")),
      earlier_(makeButton("↑", tr("Move this step earlier"), {}, "outlined")),
      later_(makeButton("↓", tr("Move this step later"), {}, "outlined")),
      off_(makeButton(tr("Switch off"), tr("Turn this step into a comment"), {}, "outlined")),
      heading_(makeHeading()),
      area_(new QScrollArea),
      offList_(makeColumn(nullptr)) {
    setObjectName("stepForm");
    area_->setWidgetResizable(true);
    area_->setFocusPolicy(Qt::NoFocus);
    area_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QBoxLayout* column = makeColumn(this);
    column->addLayout(offList_);
    column->addWidget(heading_);
    column->addWidget(area_);
    addCommandFor(this, earlier_, tr("Move step earlier"), {"Alt+Up"});
    addCommandFor(this, later_, tr("Move step later"), {"Alt+Down"});
    addCommandFor(this, off_, tr("Switch step off"), {"Ctrl+E"});
    heading_->hide();
    area_->hide();
    connect(editor_, &CodeEditor::textChanged, this, &StepForm::showOffSteps);
    connect(workspace_, &Workspace::inspected, this, &StepForm::followMove, Qt::QueuedConnection);
}

QWidget* StepForm::makeHeading() {
    auto* heading = new QWidget;
    fold_->setAccessibleName(tr("Arguments"));
    earlier_->setAccessibleName(tr("Move earlier"));
    later_->setAccessibleName(tr("Move later"));
    QBoxLayout* row = makeRow(heading, {9, 6, 12, 6}, 4);
    row->addWidget(fold_);
    row->addStretch();
    for (QToolButton* button : {earlier_, later_, off_})
        row->addWidget(button);
    connect(earlier_, &QToolButton::clicked, this, [this] { moveBy(-1); });
    connect(later_, &QToolButton::clicked, this, [this] { moveBy(1); });
    connect(off_, &QToolButton::clicked, this, &StepForm::turnOff);
    connect(fold_, &QToolButton::clicked, this, [this] {
        wantsOpen_ = isOpen_ = !isOpen_;
        showOpen();
    });
    return heading;
}

void StepForm::showStep(const Span& span) {
    span_ = span;
    refresh();
}

void StepForm::refresh() {
    const Snapshot& snapshot = workspace_->snapshot();
    // The controls stay under the pointer, and stay if they broke the code, so that they can mend it.
    const bool brokeCode = snapshot.problem && fields_.isChanged() && fields_.code() == snapshot.code;
    if (snapshot.code != editor_->code() || brokeCode || (grid_ != nullptr && grid_->isDragging()))
        return;
    const Step* step = stepWrittenAt(snapshot, span_);
    heading_->setEnabled(step != nullptr);
    area_->setEnabled(step != nullptr);
    if (step != nullptr) {
        fields_ = StepFields(snapshot.code, *step);
        earlier_->setEnabled(moveStep(snapshot.code, *step, -1).has_value());
        later_->setEnabled(moveStep(snapshot.code, *step, 1).has_value());
        off_->setEnabled(switchOff(snapshot.code, *step).has_value());
        heading_->show();
        showFields();
    } else if (!snapshot.problem) {
        // With a problem it is only greyed, or the editor would jump with each key.
        heading_->hide();
        area_->hide();
    }
}

void StepForm::showFields() {
    if (grid_ != nullptr && grid_->fits(fields_.fields())) {
        grid_->showValues(fields_.fields());
        showOpen();
        return;
    }
    grid_ = new FieldGrid(fields_.fields());
    area_->setWidget(grid_);
    grid_->setAutoFillBackground(false);
    area_->setFixedHeight(std::min(tallestFields, grid_->sizeHint().height()));
    isOpen_ = wantsOpen_.value_or(workspace_->snapshot().findings.empty() &&
                                  editor_->parentWidget()->height() > roomyPanelHeight);
    connect(grid_, &FieldGrid::dragStarted, this, [this] { hasDragEdited_ = false; });
    connect(grid_, &FieldGrid::dragEnded, this, &StepForm::refresh, Qt::QueuedConnection);
    connect(grid_, &FieldGrid::numberSet, this, [this](std::size_t field, std::size_t position, double number) {
        if (fields_.code() != editor_->code())
            return;
        fields_.setNumber(field, position, number);
        writeFields();
    });
    connect(grid_, &FieldGrid::chosen, this, [this](std::size_t field, std::size_t choice) {
        if (fields_.code() != editor_->code())
            return;
        fields_.choose(field, choice);
        writeFields();
    });
    showOpen();
}

void StepForm::showOpen() {
    const bool hasFields = !fields_.fields().empty();
    const QString title = QString::fromStdString(fields_.step().title).replace("&", "&&");
    const QString arrow = isOpen_ ? "▾ " : "▸ ";
    fold_->setText((hasFields ? arrow : " ") + fontMetrics().elidedText(title, Qt::ElideRight, 180));
    fold_->setEnabled(hasFields);
    area_->setVisible(hasFields && isOpen_);
}

void StepForm::writeFields() {
    if (fields_.code() == editor_->code())
        return;
    QTextCursor undoStep(editor_->document());
    if (std::exchange(hasDragEdited_, true) && grid_->isDragging())
        undoStep.joinPreviousEditBlock();
    else
        undoStep.beginEditBlock();
    editor_->rewrite(QString::fromStdString(fields_.code()));
    undoStep.endEditBlock();
}

bool StepForm::isInStep() const {
    return !fields_.isChanged() && fields_.code() == editor_->code();
}

void StepForm::moveBy(int direction) {
    if (const auto moved = isInStep() ? moveStep(fields_.code(), fields_.step(), direction) : std::nullopt) {
        editor_->rewrite(QString::fromStdString(moved->code));
        movedTo_ = moved->byte;
    }
}

void StepForm::followMove() {
    if (movedTo_ && workspace_->snapshot().code == editor_->code())
        emit stepMoved(*std::exchange(movedTo_, std::nullopt));
}

void StepForm::turnOff() {
    if (const auto code = isInStep() ? switchOff(fields_.code(), fields_.step()) : std::nullopt)
        editor_->rewrite(QString::fromStdString(*code));
}

void StepForm::showOffSteps() {
    constexpr int mostListed = 4;
    clearLater(offList_);
    for (const OffStep& step : switchedOffSteps(editor_->code())) {
        if (offList_->count() == mostListed)
            break;
        auto* line = new QWidget;
        auto* text = new ElidedLabel("muted");
        text->setLine(tr("Off: %1").arg(QString::fromStdString(step.text)));
        QToolButton* on = makeButton(tr("Switch on"), tr("Make this comment a step again"), {}, "outlined");
        connect(on, &QToolButton::clicked, this, [this, step] { editor_->apply(step.edit); });
        QBoxLayout* row = makeRow(line, {16, 4, 12, 2}, 6);
        row->addWidget(text, 1);
        row->addWidget(on);
        offList_->addWidget(line);
    }
}

} // namespace rangelens::ui
