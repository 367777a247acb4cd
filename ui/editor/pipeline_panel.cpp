#include "ui/editor/pipeline_panel.h"

#include "core/ops/catalogue.h"
#include "ui/editor/code_editor.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"

#include <QMenu>

namespace rangelens {
namespace {

QString headingOf(const Problem& problem) {
    switch (problem.cause) {
    case Problem::Cause::Raises: return QString::fromStdString(problem.type);
    case Problem::Cause::Syntax: return PipelinePanel::tr("Syntax error");
    case Problem::Cause::Undefined: return PipelinePanel::tr("Undefined name");
    case Problem::Cause::Limit: return PipelinePanel::tr("Over a limit");
    case Problem::Cause::File: return PipelinePanel::tr("Unreadable file");
    case Problem::Cause::Unsupported: break;
    }
    return PipelinePanel::tr("Not supported");
}

} // namespace

PipelinePanel::PipelinePanel(Workspace* workspace)
    : workspace_(workspace), editor_(new CodeEditor), problem_(new Notice("problem")) {
    setObjectName("pipelinePanel");
    setMinimumWidth(260);
    QToolButton* add = makeButton(tr("Add step ▾"), tr("Write a transform into the code"), {"Ctrl+K"}, "primary");
    add->setMenu(new QMenu(add));
    fillStepMenu(add->menu());

    QBoxLayout* heading = makeRow(nullptr, {16, 12, 12, 10});
    heading->addWidget(makeLabel(tr("PIPELINE"), "section"), 1);
    heading->addWidget(add);
    problem_->setContentsMargins(12, 8, 12, 12);
    QBoxLayout* column = makeColumn(this);
    column->addLayout(heading);
    column->addWidget(editor_, 1);
    column->addWidget(problem_);

    connect(editor_, &CodeEditor::textChanged, this, [this] { workspace_->setCode(editor_->code()); });
    connect(workspace_, &Workspace::inspected, this, &PipelinePanel::showProblem);
    connect(problem_, &Notice::actionClicked, this, &PipelinePanel::applySuggestion);
    editor_->setPlainText(QString::fromStdString(workspace_->program().code));
}

void PipelinePanel::suggestCode(const QString& code) {
    const QString current = editor_->toPlainText();
    if (current != suggestedCode_ && !current.trimmed().isEmpty())
        return;
    if (editor_->document()->isUndoAvailable())
        editor_->apply({0, static_cast<int>(editor_->code().size()), code.toStdString()});
    else
        editor_->setPlainText(code);
    suggestedCode_ = code;
}

void PipelinePanel::markStep(const Span& span) {
    editor_->markStep(isSnapshotCurrent() ? span : Span{});
}

void PipelinePanel::fillStepMenu(QMenu* menu) {
    std::map<std::string, QMenu*> groups;
    for (const Operation& operation : allOperations()) {
        if (!operation.menu)
            continue;
        QMenu*& group = groups[operation.menu->group];
        if (group == nullptr) {
            group = menu->addMenu(QString::fromStdString(operation.menu->group).replace("&", "&&"));
            group->setToolTipsVisible(true);
        }
        const std::string& step = operation.menu->code;
        QAction* action = group->addAction(QString::fromStdString(operation.title), this, [this, step] {
            editor_->apply(addStep(editor_->code(), step, editor_->cursorByte()));
            editor_->setFocus();
        });
        action->setToolTip(plainToolTip(QString::fromStdString(operation.summary + "\n\n" + step)));
    }
}

void PipelinePanel::showProblem() {
    const std::optional<Problem>& problem = workspace_->snapshot().problem;
    editor_->markProblem(problem && isSnapshotCurrent() ? problem->span : Span{});
    if (!problem) {
        problem_->hide();
        return;
    }
    const QString heading = headingOf(*problem);
    problem_->announce(problem->cause == Problem::Cause::Raises ? Tone::Error : Tone::Warning,
                       problem->span.isWritten() ? tr("Line %1: %2").arg(problem->span.line).arg(heading) : heading,
                       QString::fromStdString(problem->message), problem->suggestion.empty() ? QString() : tr("Fix"));
}

void PipelinePanel::applySuggestion() {
    const std::optional<Problem>& problem = workspace_->snapshot().problem;
    if (problem && isSnapshotCurrent())
        editor_->apply({problem->span.begin, problem->span.end, problem->suggestion});
}

bool PipelinePanel::isSnapshotCurrent() const {
    return workspace_->snapshot().code == workspace_->program().code;
}

} // namespace rangelens
