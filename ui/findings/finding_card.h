#pragma once

#include "core/findings/finding.h"

#include <QFrame>

class QToolButton;

namespace rangelens::ui {

/// One finding, with its consequences folded under it.
class FindingCard : public QFrame {
    Q_OBJECT

public:
    explicit FindingCard(const Finding& finding);

    /// `code` is what the fix changes.
    void offerFix(const Fix& fix, const std::string& code);
    const Finding& finding() const { return finding_; }
    void setShown(bool shown);

signals:
    /// For this finding or one of its consequences.
    void showClicked(const rangelens::ui::FindingCard* card, bool isOn);
    void fixChosen(const rangelens::Fix& fix);

private:
    void addConsequences();

    Finding finding_;
    QToolButton* show_;
};

} // namespace rangelens::ui
