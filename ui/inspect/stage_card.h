#pragma once

#include "ui/model/snapshot.h"

#include <QAbstractButton>

#include <array>

namespace rangelens {

/// One stage at a glance. Its text is the step's title.
class StageCard : public QAbstractButton {
    Q_OBJECT

public:
    enum class Emphasis : std::uint8_t { Same, Changed, Alert };

    struct Badge {
        QString text;
        Emphasis emphasis = Emphasis::Same;
    };

    static constexpr int cardHeight = 110;

    StageCard();

    /// `input` is the stage that it was made from, if any.
    void showStage(const InspectedStage& stage, const InspectedStage* input);
    /// For the step that the program stopped at.
    void showProblem(const Problem& problem);

    /// The texts of the badges with that emphasis.
    QStringList badges(Emphasis emphasis) const;
    bool isStale() const { return isStale_; }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setContent(const QString& title, const QString& toolTip);
    void drawThumbnail(QPainter& painter) const;
    void drawBadges(QPainter& painter) const;

    QImage thumbnail_;
    std::array<std::vector<Badge>, 3> rows_;
    bool isStale_ = false;
    bool followsInput_ = false;
};

} // namespace rangelens
