#pragma once

#include <QScrollArea>

#include <optional>

class QBoxLayout;
class QButtonGroup;

namespace rangelens::ui {

class StageCard;
struct Flow;
struct Snapshot;

/// A card per stage, chain by chain, of which one is selected.
class StageStrip : public QScrollArea {
    Q_OBJECT

public:
    StageStrip();

    /// The selection stays where it is, or with the last stage if it was there.
    void showSnapshot(const Snapshot& snapshot, const Flow& flow);
    /// A stage that is not there is ignored.
    void choose(int stage);
    /// -1 if there are no stages.
    int selected() const { return selected_; }
    /// In the order of the flow's nodes.
    const std::vector<StageCard*>& cards() const { return cards_; }

signals:
    /// By the user.
    void selectionChanged();

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    void resizeCards(std::size_t count);
    void arrangeCards(const Flow& flow);
    void select(int stage);
    void revealSelection();

    QBoxLayout* row_;
    QButtonGroup* group_;
    std::vector<StageCard*> cards_;
    int lastOfCode_ = -1;
    int selected_ = -1;
    /// Empty while the selection follows the last stage.
    std::optional<int> chosen_;
};

} // namespace rangelens::ui
