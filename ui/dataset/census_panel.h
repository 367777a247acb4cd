#pragma once

#include <QScrollArea>

namespace rangelens {
struct Audit;
}

namespace rangelens::ui {

/// A dataset's pooled values, labels, kinds of file and sizes.
class CensusPanel : public QScrollArea {
    Q_OBJECT

public:
    void showAudit(const Audit& audit);
};

} // namespace rangelens::ui
