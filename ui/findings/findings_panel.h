#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;

namespace rangelens {
struct Finding;
struct Fix;
} // namespace rangelens

namespace rangelens::ui {

class CodeEditor;
class FindingCard;
class ToneLine;
class Workspace;

/// What the code does wrong, and the fixes, which it applies to the editor.
class FindingsPanel : public QFrame {
    Q_OBJECT

public:
    FindingsPanel(Workspace* workspace, CodeEditor* editor);

    /// Switches every Show button off.
    void showNone();
    /// As tall as its findings, while that leaves the editor room.
    QSize sizeHint() const override;

signals:
    /// Null when it is switched off.
    void findingShown(const rangelens::Finding* finding);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeAppliedRow();
    void showFindings();
    bool showElsewhere(const Finding& finding);
    void showVerdict();
    void showFixes();
    void applyFix(const Fix& fix);

    Workspace* workspace_;
    CodeEditor* editor_;
    QLabel* count_;
    ToneLine* verdict_;
    ToneLine* unchecked_;
    ToneLine* appliedText_;
    QWidget* applied_;
    QBoxLayout* column_ = nullptr;
    std::vector<FindingCard*> cards_;
};

} // namespace rangelens::ui
