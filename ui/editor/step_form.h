#pragma once

#include "core/program/editing/step_fields.h"

#include <QFrame>

class QBoxLayout;
class QScrollArea;
class QToolButton;

namespace rangelens::ui {

class CodeEditor;
class FieldGrid;
class Workspace;

/// Edits the selected step's text with the mouse, and lists the steps that are switched off.
class StepForm : public QFrame {
    Q_OBJECT

public:
    StepForm(Workspace* workspace, CodeEditor* editor);

    /// The step that is written there, in the workspace's snapshot.
    void showStep(const Span& span);

signals:
    /// A step was moved, and has now run at this byte.
    void stepMoved(int byte);

private:
    QWidget* makeHeading();
    void refresh();
    void showFields();
    void showOpen();
    void showOffSteps();
    void writeFields();
    void moveBy(int direction);
    void followMove();
    void turnOff();
    /// Whether the step's spans are those of the editor's text.
    bool isInStep() const;

    Workspace* workspace_;
    CodeEditor* editor_;
    QToolButton* fold_;
    QToolButton* earlier_;
    QToolButton* later_;
    QToolButton* off_;
    QWidget* heading_;
    QScrollArea* area_;
    FieldGrid* grid_ = nullptr;
    QBoxLayout* offList_;

    Span span_;
    StepFields fields_;
    std::optional<int> movedTo_;
    /// Empty until the user has folded or unfolded it.
    std::optional<bool> wantsOpen_;
    bool isOpen_ = true;
    bool hasDragEdited_ = false;
};

} // namespace rangelens::ui
