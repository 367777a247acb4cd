#pragma once

#include <QFrame>

#include <memory>
#include <optional>

class QListView;
class QToolButton;

namespace rangelens {
struct LabelTable;
}

namespace rangelens::ui {

class ElidedLabel;
class LabelModel;

/// The legend of a mask, and what became of each class. A click isolates one.
class LabelPanel : public QFrame {
    Q_OBJECT

public:
    LabelPanel();

    /// Null hides the panel. An isolated class stays so from stage to stage.
    void showTable(const std::shared_ptr<const LabelTable>& table);
    /// The value to show alone.
    std::optional<double> isolated() const;
    void showAll();

signals:
    void isolationChanged();

private:
    int isolatedRow() const;
    void noteSelection();

    LabelModel* model_;
    QListView* list_;
    ElidedLabel* summary_;
    QToolButton* showAll_;
    std::shared_ptr<const LabelTable> table_;
    std::optional<double> isolatedSource_;
    bool isRestoring_ = false;
};

} // namespace rangelens::ui
