#include "ui/editor/pipeline_panel.h"

#include "core/ops/catalogue.h"
#include "core/program/editing/presets.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/completion_popup.h"
#include "ui/editor/names_form.h"
#include "ui/editor/seed_row.h"
#include "ui/editor/step_form.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/severity.h"

#include <QLabel>
#include <QMenu>

#include <fmt/core.h>

#include <algorithm>

namespace rangelens::ui {
namespace {

QString headingOf(const Problem& problem) {
    switch (problem.cause) {
    case Problem::Cause::Raises: return QString::fromStdString(problem.type);
    case Problem::Cause::Syntax: return PipelinePanel::tr("Syntax error");
    case Problem::Cause::Undefined: return PipelinePanel::tr("Undefined name");
    case Problem::Cause::Limit: return PipelinePanel::tr("Over a limit");
    case Problem::Cause::File: return PipelinePanel::tr("Unreadable file");
    case Problem::Cause::NoFile: return PipelinePanel::tr("Missing file");
    case Problem::Cause::Unsupported: break;
    }
    return PipelinePanel::tr("Not supported");
}

} // namespace

PipelinePanel::PipelinePanel(Workspace* workspace)
    : workspace_(workspace),
      editor_(new CodeEditor),
      listing_(new CodeEditor),
      heading_(makeLabel(tr("PIPELINE"), "section")),
      problem_(new Notice("problem")),
      result_(new Picker(tr("Show"), tr("Which of the code's pipelines to run"))),
      form_(new StepForm(workspace_, editor_)) {
    setObjectName("pipelinePanel");
    QToolButton* add = makeButton(tr("Add step ▾"), tr("Write a transform into the code"), {"Ctrl+K"}, "primary");
    add->setMenu(new QMenu(add));
    fillStepMenu(add->menu());
    addPresets(add->menu());
    new CompletionPopup(editor_, this);

    QBoxLayout* heading = makeRow(nullptr, {16, 10, 12, 8});
    heading->addWidget(heading_, 1);
    codeParts_ = {new SeedRow(workspace_), add, editor_, new QWidget};
    heading->addWidget(codeParts_.front());
    heading->addWidget(add);
    heading->addStrut(add->sizeHint().height());
    problem_->setContentsMargins(12, 8, 12, 12);
    listing_->setReadOnly(true);
    listing_->setAccessibleName(tr("Recorded steps"));
    listing_->hide();

    QBoxLayout* column = makeColumn(this);
    column->addLayout(heading);
    column->addWidget(result_);
    column->addWidget(editor_, 1);
    column->addWidget(listing_, 1);
    column->addWidget(problem_);
    // Below the problem, so that a field stays where it is while messages come and go.
    column->addWidget(codeParts_.back());
    QBoxLayout* forms = makeColumn(codeParts_.back());
    forms->addWidget(form_);
    forms->addWidget(new NamesForm(workspace_));

    connect(workspace_, &Workspace::inspected, this, &PipelinePanel::showRecording);
    connect(listing_, &CodeEditor::clickedAt, this, &PipelinePanel::codeClicked);
    connect(editor_, &CodeEditor::textChanged, this, [this] { workspace_->setCode(editor_->code()); });
    connect(workspace_, &Workspace::inspected, this, &PipelinePanel::showProblem);
    connect(workspace_, &Workspace::inspected, this, &PipelinePanel::showPipelines);
    connect(workspace_, &Workspace::inspected, this, &PipelinePanel::markFindings);
    connect(workspace_, &Workspace::furtherRunsDone, this, &PipelinePanel::markFindings);
    connect(result_, &Picker::picked, workspace_, &Workspace::setResult);
    connect(editor_, &CodeEditor::clickedAt, this, [this](int byte) {
        if (isSnapshotCurrent())
            emit codeClicked(byte);
    });
    connect(form_, &StepForm::stepMoved, this, &PipelinePanel::codeClicked);
    connect(problem_, &Notice::actionClicked, this, &PipelinePanel::applySuggestion);
    editor_->reset(QString::fromStdString(workspace_->program().code));
}

void PipelinePanel::showRecording() {
    const Snapshot& snapshot = workspace_->snapshot();
    heading_->setText(snapshot.isRecorded() ? tr("RECORDED IN PYTHON") : tr("PIPELINE"));
    for (QWidget* part : codeParts_)
        part->setVisible(!snapshot.isRecorded());
    listing_->setVisible(snapshot.isRecorded());
    if (snapshot.isRecorded() && listing_->code() != snapshot.code)
        listing_->reset(QString::fromStdString(snapshot.code));
}

CodeEditor* PipelinePanel::shownEditor() const {
    return workspace_->snapshot().isRecorded() ? listing_ : editor_;
}

void PipelinePanel::showPipelines() {
    const Snapshot& snapshot = workspace_->snapshot();
    // Half-typed code has no pipelines, and the editor must not jump with each key.
    if (snapshot.problem && snapshot.problem->cause == Problem::Cause::Syntax && !result_->isHidden())
        return;
    const std::string& chosen = workspace_->program().result;
    std::vector<std::string> names = snapshot.pipelines;
    if (!chosen.empty() && !snapshot.isRecorded() && !std::ranges::contains(names, chosen))
        names.push_back(chosen);
    std::vector<Picker::Choice> choices;
    if (!names.empty())
        choices.push_back({tr("What the code ends with"), {}});
    for (const std::string& name : names)
        choices.push_back({QString::fromStdString(name), name});
    result_->offer(std::move(choices), chosen);
}

void PipelinePanel::suggestCode(const QString& code) {
    const QString current = editor_->toPlainText();
    if (current != suggestedCode_ && !current.trimmed().isEmpty())
        return;
    if (editor_->document()->isUndoAvailable())
        editor_->apply({0, static_cast<int>(editor_->code().size()), code.toStdString()});
    else
        editor_->reset(code);
    suggestedCode_ = code;
}

void PipelinePanel::markStep(const Span& span) {
    shownEditor()->markStep(isSnapshotCurrent() ? span : Span{});
    form_->showStep(span);
}

void PipelinePanel::markFindings() {
    std::vector<std::pair<Span, Tone>> marks;
    if (isSnapshotCurrent())
        for (const Finding& finding : workspace_->snapshot().findings)
            marks.emplace_back(finding.span, toneOf(finding.severity));
    shownEditor()->markFindings(marks);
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

void PipelinePanel::addPresets(QMenu* menu) {
    menu->addSeparator();
    QMenu* group = menu->addMenu(tr("Replace all with a preset"));
    group->setToolTipsVisible(true);
    for (const Preset& preset : presets) {
        QAction* action = group->addAction(preset.title, this, [this, preset] { editor_->rewrite(preset.code); });
        action->setToolTip(plainToolTip(preset.code));
    }
}

void PipelinePanel::showProblem() {
    const std::optional<Problem>& problem = workspace_->snapshot().problem;
    shownEditor()->markProblem(problem && isSnapshotCurrent() ? problem->span : Span{});
    if (!problem) {
        problem_->hide();
        return;
    }
    const QString heading = headingOf(*problem);
    const std::string_view advice = problem->tracingAdvice();
    problem_->announce(
        problem->cause == Problem::Cause::Raises ? Tone::Error : Tone::Warning,
        problem->span.isWritten() ? tr("Line %1: %2").arg(problem->span.line).arg(heading) : heading,
        QString::fromStdString(advice.empty() ? problem->message : fmt::format("{}\n{}", problem->message, advice)),
        problem->suggestion.empty() ? QString() : tr("Fix"));
}

void PipelinePanel::applySuggestion() {
    const std::optional<Problem>& problem = workspace_->snapshot().problem;
    if (problem && isSnapshotCurrent())
        editor_->apply({problem->span.begin, problem->span.end, problem->suggestion});
}

bool PipelinePanel::isSnapshotCurrent() const {
    return workspace_->snapshot().isRecorded() || workspace_->snapshot().code == workspace_->program().code;
}

} // namespace rangelens::ui
