#pragma once

#include <QFrame>

class QLabel;
class QMenu;

namespace rangelens {
struct Span;
}

namespace rangelens::ui {

class CodeEditor;
class Notice;
class Picker;
class StepForm;
class Workspace;

/// The editor, the menu that writes steps into it, what is wrong with the code, and what else a run needs.
class PipelinePanel : public QFrame {
    Q_OBJECT

public:
    explicit PipelinePanel(Workspace* workspace);

    CodeEditor* editor() const { return editor_; }
    /// Replaces the code, unless it is the user's own.
    void suggestCode(const QString& code);
    void markStep(const Span& span);

signals:
    /// The user clicked at this byte of the code that the stages were made from.
    void codeClicked(int byte);

private:
    /// A recording's steps take the place of the code, which stays as it is.
    void showRecording();
    CodeEditor* shownEditor() const;
    void markFindings();
    void showPipelines();
    void fillStepMenu(QMenu* menu);
    void addPresets(QMenu* menu);
    void showProblem();
    void applySuggestion();
    /// Spans are invalid once the text has been edited.
    bool isSnapshotCurrent() const;

    Workspace* workspace_;
    CodeEditor* editor_;
    CodeEditor* listing_;
    QLabel* heading_;
    /// All that only code needs.
    std::vector<QWidget*> codeParts_;
    Notice* problem_;
    Picker* result_;
    StepForm* form_;
    QString suggestedCode_;
};

} // namespace rangelens::ui
