#pragma once

#include "ui/learn/lesson_sources.h"
#include "ui/model/workspace.h"

#include <QFrame>

#include <functional>
#include <optional>

class QBoxLayout;
class QLabel;
class QScrollArea;

namespace rangelens::ui {

class CodeEditor;
class LatestJob;
class ToneLine;

/// Leads through one lesson beside the real inspector: predict, see, try. It borrows the workspace and the editor, and
/// gives both back as they were.
class LessonPanel : public QFrame {
    Q_OBJECT

public:
    enum class Phase : std::uint8_t { Closed, Predict, See, Try };

    LessonPanel(Workspace* workspace, CodeEditor* editor);

    /// The editor's panel gives way to it, and hides until the prediction is made.
    void shareColumn(QBoxLayout* column, QWidget* editorPanel);
    /// Wraps what would distract, or give the answer away.
    QWidget* hiddenInLessons(QWidget* widget);
    void start(const QString& path);
    void leave();
    /// The user's own code while a lesson has the editor.
    std::optional<QString> ownCode() const;

signals:
    void started();
    void phaseChanged(rangelens::ui::LessonPanel::Phase phase);
    void failed(const QString& message);

private:
    struct Borrowed {
        QString code;
        Opening opening;
    };

    const Lesson& lesson() const { return open_.prepared.lesson; }
    void begin(OpenLesson opened);
    /// Empties the panel for that phase.
    QBoxLayout* enter(Phase phase, const QString& step);
    void addButton(const QString& text, const char* look, const std::function<void()>& action);
    void showPrediction();
    void showAnswer(std::size_t choice);
    void showTask();
    void checkCode();
    void showOutcome(const TaskOutcome& outcome, bool isEdited);

    Workspace* workspace_;
    CodeEditor* editor_;
    LatestJob* job_;
    LatestJob* checker_;
    QLabel* step_;
    QLabel* title_;
    QScrollArea* body_;
    ToneLine* status_;
    QBoxLayout* buttons_;
    OpenLesson open_;
    std::optional<Borrowed> borrowed_;
    Phase phase_ = Phase::Closed;
};

} // namespace rangelens::ui
