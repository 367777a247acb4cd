#include "ui/learn/learn_page.h"

#include "ui/learn/lesson_sources.h"
#include "ui/learn/progress.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QGridLayout>

namespace rangelens::ui {
namespace {

QFrame* makeLessonCard(int number, const QString& path, QToolButton* start) {
    const Lesson lesson = readLesson(path);
    auto* card = new QFrame;
    card->setObjectName("card");
    QBoxLayout* column = makeColumn(card, {14, 12, 14, 12}, 6);
    column->addWidget(makeProse(QString::fromStdString(lesson.title), "title"));
    column->addWidget(makeProse(QString::fromStdString(lesson.summary), "muted"));
    column->addStretch();
    auto* footer = new QHBoxLayout;
    footer->addWidget(makeLabel(isLessonSolved(path) ? LearnPage::tr("✓ Solved") : "", "fix"), 1);
    footer->addWidget(start);
    column->addLayout(footer);
    start->setAccessibleName(
        LearnPage::tr("Start lesson %1: %2").arg(number).arg(QString::fromStdString(lesson.title)));
    return card;
}

} // namespace

LearnPage::LearnPage() {
    setFocusPolicy(Qt::NoFocus);
}

/// Built when it is first shown, so that it costs nothing at start-up, and again once there is a new tick.
void LearnPage::showEvent(QShowEvent* event) {
    if (const QStringList solved = solvedLessons(); std::exchange(ticked_, solved) != solved)
        listLessons();
    QScrollArea::showEvent(event);
}

void LearnPage::listLessons() {
    QBoxLayout* column = makeColumn(makeScrolled(this), {24, 20, 24, 20}, 8);
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel(tr("Learn value ranges"), "brand"), 1);
    QToolButton* open =
        makeButton(tr("Open a lesson…"), tr("Open a lesson that you or your teacher wrote"), {}, "outlined");
    connect(open, &QToolButton::clicked, this, &LearnPage::chooseFile);
    heading->addWidget(open);
    column->addLayout(heading);
    column->addWidget(
        makeProse(tr("Each lesson takes a few minutes: predict what a short program does, watch it run in the "
                     "inspector, then put it right. Your own file and code come back when you leave."),
                  "muted"));
    column->addSpacing(8);

    constexpr int columns = 3;
    auto* grid = new QGridLayout;
    grid->setSpacing(12);
    int index = 0;
    for (const QString& path : builtInLessons()) {
        QToolButton* start =
            makeButton(tr("Start lesson %1").arg(index + 1), {}, {}, isLessonSolved(path) ? "outlined" : "primary");
        connect(start, &QToolButton::clicked, this, [this, path] { emit lessonChosen(path); });
        grid->addWidget(makeLessonCard(index + 1, path, start), index / columns, index % columns);
        grid->setColumnStretch(index++ % columns, 1);
    }
    column->addLayout(grid);
    column->addStretch();
}

void LearnPage::chooseFile() {
    askToOpen(this, tr("Open a lesson"), Wanted::File, {}, {tr("Lessons (*.toml)"), tr("All files (*)")},
              [this](const QStringList& paths) { emit lessonChosen(paths.front()); });
}

} // namespace rangelens::ui
