#include "ui/learn/lesson_panel.h"

#include "core/array/error.h"
#include "ui/editor/code_editor.h"
#include "ui/learn/progress.h"
#include "ui/model/latest_job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"

#include <QGridLayout>

namespace rangelens::ui {
namespace {

QLabel* lessonProse(const std::string& text, const char* look = "") {
    return makeProse(QString::fromStdString(text), look);
}

QLabel* lessonCode(const std::string& code) {
    QLabel* label = makeParagraph("lessonCode");
    label->setText(QString::fromStdString(code));
    label->setFont(codeFont(12));
    return label;
}

QFrame* lessonTable(const std::vector<std::vector<std::string>>& rows) {
    auto* table = new QFrame;
    table->setObjectName("card");
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins(10, 8, 10, 8);
    grid->setVerticalSpacing(3);
    for (int row = 0; row < std::ssize(rows); ++row)
        for (int column = 0; column < std::ssize(rows[row]); ++column)
            grid->addWidget(lessonProse(rows[row][column], row == 0 ? "section" : "figure"), row, column, Qt::AlignTop);
    return table;
}

} // namespace

LessonPanel::LessonPanel(Workspace* workspace, CodeEditor* editor)
    : workspace_(workspace),
      editor_(editor),
      job_(new LatestJob(this)),
      checker_(new LatestJob(this)),
      step_(makeLabel({}, "section")),
      title_(makeParagraph("brand")),
      body_(new QScrollArea),
      status_(new ToneLine("taskStatus")),
      buttons_(new QHBoxLayout) {
    setObjectName("lessonPanel");
    QToolButton* leaveButton =
        makeButton(tr("Leave"), tr("Leave the lesson, and go back to your own file and code"), {}, "outlined");
    auto* heading = new QHBoxLayout;
    heading->addWidget(step_, 1);
    heading->addWidget(leaveButton);
    QBoxLayout* column = makeColumn(this, {16, 10, 12, 10}, 8);
    column->addLayout(heading);
    column->addWidget(title_);
    column->addWidget(body_, 1);
    column->addWidget(status_);
    column->addLayout(buttons_);
    body_->setFocusPolicy(Qt::NoFocus);
    hide();

    connect(leaveButton, &QToolButton::clicked, this, &LessonPanel::leave);
    connect(job_, &LatestJob::failed, this, &LessonPanel::failed);
    connect(workspace_, &Workspace::inspected, this, &LessonPanel::checkCode);
    // Opening another file ends the lesson, and that file stays.
    for (const auto signal : {&Workspace::opened, &Workspace::replaced}) {
        connect(workspace_, signal, this, [this] {
            if (borrowed_ && workspace_->inputs().file != open_.inputs.file) {
                borrowed_->opening = {};
                leave();
            }
        });
    }
}

void LessonPanel::shareColumn(QBoxLayout* column, QWidget* editorPanel) {
    connect(this, &LessonPanel::phaseChanged, this, [=, this](Phase phase) {
        column->setStretchFactor(this, phase == Phase::See ? 3 : 1);
        editorPanel->setVisible(phase != Phase::Predict);
    });
}

QWidget* LessonPanel::hiddenInLessons(QWidget* widget) {
    auto* holder = new QWidget;
    makeColumn(holder)->addWidget(widget);
    connect(this, &LessonPanel::phaseChanged, holder,
            [holder](Phase phase) { holder->setVisible(phase == Phase::Closed); });
    return holder;
}

void LessonPanel::start(const QString& path) {
    job_->submit([path](const std::stop_token& stop) { return openLesson(path, stop); },
                 [this](OpenLesson opened) { begin(std::move(opened)); });
}

std::optional<QString> LessonPanel::ownCode() const {
    return borrowed_ ? std::optional(borrowed_->code) : std::nullopt;
}

void LessonPanel::begin(OpenLesson opened) {
    if (!borrowed_)
        borrowed_ = {editor_->toPlainText(), workspace_->wanted()};
    open_ = std::move(opened);
    // The program must not run before the prediction is made.
    editor_->rewrite({});
    workspace_->open({open_.inputs, open_.inputs.role});
    title_->setText(QString::fromStdString(lesson().title));
    showPrediction();
    emit started();
}

void LessonPanel::leave() {
    job_->cancel();
    if (!borrowed_)
        return;
    const Borrowed own = *std::exchange(borrowed_, std::nullopt);
    editor_->rewrite(own.code);
    if (own.opening.inputs.file)
        workspace_->open(own.opening);
    enter(Phase::Closed, {});
}

QBoxLayout* LessonPanel::enter(Phase phase, const QString& step) {
    phase_ = phase;
    checker_->cancel();
    const qsizetype number = builtInLessons().indexOf(open_.path) + 1;
    step_->setText((number > 0 ? tr("LESSON %1").arg(number) : tr("LESSON")) + "  ·  " + step);
    status_->setVisible(phase == Phase::Try);
    // The button that asked for this is still handling its click.
    if (QWidget* old = body_->takeWidget())
        old->deleteLater();
    clearLater(buttons_);
    buttons_->addStretch();
    setVisible(phase != Phase::Closed);
    emit phaseChanged(phase);
    return makeColumn(makeScrolled(body_), {0, 0, 4, 0}, 10);
}

void LessonPanel::addButton(const QString& text, const char* look, const std::function<void()>& action) {
    QToolButton* button = makeButton(text, {}, {}, look);
    connect(button, &QToolButton::clicked, this, action);
    buttons_->addWidget(button);
}

void LessonPanel::showPrediction() {
    QBoxLayout* column = enter(Phase::Predict, tr("STEP 1 OF 3: PREDICT"));
    column->addWidget(lessonProse(lesson().introduction));
    column->addWidget(lessonCode(lesson().code));
    column->addWidget(lessonProse(lesson().prediction.question, "title"));
    for (std::size_t i = 0; i < lesson().prediction.choices.size(); ++i) {
        const QString text = QString::fromStdString(lesson().prediction.choices[i]).remove('`').replace('&', "&&");
        QToolButton* choice = makeButton(text, {}, {}, "choice");
        choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(choice, &QToolButton::clicked, this, [this, i] { showAnswer(i); });
        column->addWidget(choice);
    }
    column->addStretch();
}

void LessonPanel::showAnswer(std::size_t choice) {
    editor_->rewrite(QString::fromStdString(lesson().code));
    QBoxLayout* column = enter(Phase::See, tr("STEP 2 OF 3: SEE"));
    const bool isRight = choice == open_.prepared.rightChoice;
    const QString answer = QString::fromStdString(lesson().prediction.choices[open_.prepared.rightChoice]);
    auto* verdict = new ToneLine("predictionVerdict");
    verdict->state(isRight ? Tone::Good : Tone::Warning,
                   (isRight ? tr("Right. %1.") : tr("Not quite. %1.")).arg(answer));
    column->addWidget(verdict);
    column->addWidget(lessonProse(lesson().prediction.explanation));
    if (!lesson().table.empty())
        column->addWidget(lessonTable(lesson().table));
    column->addStretch();
    addButton(tr("Now try it"), "primary", [this] { showTask(); });
    QWidget* next = buttons_->itemAt(1)->widget();
    next->show();
    next->setFocus();
}

void LessonPanel::showTask() {
    QBoxLayout* column = enter(Phase::Try, tr("STEP 3 OF 3: TRY"));
    column->addWidget(lessonProse(lesson().task.text));
    QLabel* hint = lessonProse(lesson().task.hint, "muted");
    column->addWidget(hint);
    hint->hide();
    column->addStretch();
    if (!lesson().task.hint.empty())
        addButton(tr("Hint"), "outlined", [hint] { hint->show(); });
    addButton(tr("Start again"), "outlined", [this] { editor_->rewrite(QString::fromStdString(lesson().code)); });
    addButton(tr("Solution"), "outlined", [this] { editor_->rewrite(QString::fromStdString(lesson().task.solution)); });
    const QStringList lessons = builtInLessons();
    if (const qsizetype next = lessons.indexOf(open_.path) + 1; next > 0 && next < lessons.size())
        addButton(tr("Next lesson"), "primary", [this, path = lessons[next]] { start(path); });
    showOutcome({}, false);
    editor_->setFocus();
    checkCode();
}

void LessonPanel::checkCode() {
    if (phase_ != Phase::Try)
        return;
    const std::string code = editor_->code();
    checker_->submit([lesson = lesson(), code, inputs = open_.inputs](
                         const std::stop_token& stop) { return checkTask(lesson, code, inputs, stop); },
                     [this, code](const TaskOutcome& outcome) { showOutcome(outcome, code != lesson().code); });
}

void LessonPanel::showOutcome(const TaskOutcome& outcome, bool isEdited) {
    if (!outcome.isSolved) {
        const QString notYet = outcome.problem.empty() ? tr("Not yet: it runs, but gives something else.")
                                                       : tr("Not yet: the code does not run.");
        status_->state(Tone::Neutral, isEdited ? notYet : tr("Edit the code below. It is checked as you type."));
        return;
    }
    try {
        markLessonSolved(open_.path);
        status_->state(Tone::Good, tr("Solved."));
    } catch (const FileError& error) {
        status_->state(Tone::Warning, tr("Solved, but your progress is not kept. %1.").arg(error.what()));
    }
}

} // namespace rangelens::ui
