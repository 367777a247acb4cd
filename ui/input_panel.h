#pragma once

#include <QFrame>

class QLabel;

namespace rangelens::ui {

class ElidedLabel;
class Picker;
class Workspace;

/// What there is to choose about the open file: its array, its axes, its mask and what the loss expects of that. Hidden
/// for a lone image.
class InputPanel : public QFrame {
    Q_OBJECT

public:
    explicit InputPanel(Workspace* workspace);

private:
    QWidget* makeMaskRow();
    QWidget* makeExpectationsRow();
    void showInputs();
    void showAxes();
    void showMask();

    Workspace* workspace_;
    Picker* entry_;
    Picker* axes_;
    ElidedLabel* maskName_;
    QLabel* maskHint_;
    QWidget* maskRow_;
    QWidget* expectationsRow_;
};

} // namespace rangelens::ui
