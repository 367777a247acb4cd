#pragma once

#include "ui/model/snapshot.h"

#include <QAbstractButton>

#include <array>

namespace rangelens::ui {

/// One stage at a glance. Its text is the step's title.
class StageCard : public QAbstractButton {
    Q_OBJECT

public:
    enum class Emphasis : std::uint8_t { Same, Changed, Alert, Drawn };

    struct Badge {
        QString text;
        Emphasis emphasis = Emphasis::Same;
    };

    static constexpr int cardHeight = 110;

    StageCard();

    /// `input` is the stage that it was made from, if any.
    void showStage(const InspectedStage& stage, const InspectedStage* input, std::optional<Severity> severity);
    /// For the step that the program stopped at.
    void showProblem(const Problem& problem, const QString& title);
    /// What stands before the card: an arrow from the card before, or else the name, if any, of the chain it starts.
    void setLead(bool followsNeighbour, const QString& chainName);
    bool followsNeighbour() const { return followsNeighbour_; }

    /// The texts of the badges with that emphasis.
    QStringList badges(Emphasis emphasis) const;
    bool isStale() const { return isStale_; }
    /// Of its gravest finding.
    std::optional<Severity> severity() const { return severity_; }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setContent(const QString& title, const QString& toolTip);
    int leadWidth() const;
    void drawLead(QPainter& painter) const;
    void drawThumbnail(QPainter& painter) const;
    void drawBadges(QPainter& painter) const;

    QImage thumbnail_;
    std::array<std::vector<Badge>, 3> rows_;
    std::optional<Severity> severity_;
    bool isStale_ = false;
    bool followsNeighbour_ = false;
    QString chainName_;
};

} // namespace rangelens::ui
