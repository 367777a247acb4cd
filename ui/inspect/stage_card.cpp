#include "ui/inspect/stage_card.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/severity.h"

#include <QPainter>

namespace rangelens::ui {
namespace {

/// Left of the card's frame, for the arrow from the stage before.
constexpr int arrowRoom = 18;
constexpr int chainNameRoom = 26;
constexpr int widestDraw = 130;
constexpr int cardPadding = 10;
constexpr int badgeHeight = 20;
constexpr int badgeGap = 4;
constexpr QRect thumbnailBox(cardPadding, cardPadding, 54, 42);
constexpr int titleLeft = 72;
constexpr std::array<QPoint, 3> badgeRowStarts{{{titleLeft, 32}, {cardPadding, 56}, {cardPadding, 80}}};

QFont cardTitleFont() {
    return interfaceFont(13, QFont::DemiBold);
}

QFont badgeFont() {
    return interfaceFont(11);
}

int widthOf(const StageCard::Badge& badge) {
    return QFontMetrics(badgeFont()).horizontalAdvance(badge.text) + 12;
}

} // namespace

StageCard::StageCard() {
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void StageCard::showStage(const InspectedStage& stage, const InspectedStage* input, std::optional<Severity> severity) {
    const Badges& now = stage.measured->badges;
    const Badges& before = input != nullptr ? input->measured->badges : now;
    const auto badge = [](const std::string& text, const std::string& earlier) {
        return Badge{QString::fromStdString(text), text == earlier ? Emphasis::Same : Emphasis::Changed};
    };
    rows_ = {{{badge(now.kind, before.kind), badge(now.dtype, before.dtype)},
              {badge(now.shape + "  " + now.axes, before.shape + "  " + before.axes)},
              {}}};
    if (!now.range.empty())
        rows_[2].push_back(badge(now.range, before.range));
    for (const std::string& alert : now.alerts)
        rows_[2].push_back({QString::fromStdString(alert), Emphasis::Alert});
    const QString drawn = QString::fromStdString(stage.step.drawn);
    if (!drawn.isEmpty())
        rows_[2].push_back({QFontMetrics(badgeFont()).elidedText(drawn, Qt::ElideRight, widestDraw), Emphasis::Drawn});
    if (stage.step.effect.isSkipped)
        rows_[2].push_back({tr("passed through"), Emphasis::Alert});
    if (stage.isStale)
        rows_[2].push_back({tr("stale"), Emphasis::Alert});
    if (stage.isUnused)
        rows_[2].push_back({tr("not in the code")});
    severity_ = severity;
    thumbnail_ = stage.thumbnail;
    isStale_ = stage.isStale;
    setCheckable(true);
    setContent(QString::fromStdString(stage.step.title),
               QString::fromStdString(stage.step.code) + (drawn.isEmpty() ? "" : "\n" + drawn));
}

void StageCard::showProblem(const Problem& problem, const QString& title) {
    const bool raises = problem.cause == Problem::Cause::Raises;
    rows_ = {{{{raises ? QString::fromStdString(problem.type) : tr("cannot run"), Emphasis::Alert}}, {}, {}}};
    if (problem.span.isWritten())
        rows_[1].push_back({tr("line %1").arg(problem.span.line)});
    severity_ = {};
    thumbnail_ = {};
    isStale_ = false;
    setCheckable(false);
    setContent(title, QString::fromStdString(problem.describe()));
}

void StageCard::setLead(bool followsNeighbour, const QString& chainName) {
    followsNeighbour_ = followsNeighbour;
    chainName_ = chainName;
    updateGeometry();
    update();
}

int StageCard::leadWidth() const {
    if (followsNeighbour_)
        return arrowRoom;
    return chainName_.isEmpty() ? 0 : chainNameRoom;
}

void StageCard::setContent(const QString& title, const QString& toolTip) {
    setText(title);
    setToolTip(plainToolTip(toolTip));
    setAccessibleDescription(
        (badges(Emphasis::Changed) + badges(Emphasis::Same) + badges(Emphasis::Drawn) + badges(Emphasis::Alert))
            .join(", "));
    setEnabled(isCheckable());
    updateGeometry();
    update();
}

QStringList StageCard::badges(Emphasis emphasis) const {
    QStringList texts;
    for (const auto& row : rows_)
        for (const Badge& badge : row)
            if (badge.emphasis == emphasis)
                texts << badge.text;
    return texts;
}

QSize StageCard::sizeHint() const {
    const int signRoom = severity_ ? 20 : 0;
    int right =
        titleLeft + std::clamp(QFontMetrics(cardTitleFont()).horizontalAdvance(text()) + 2 + signRoom, 108, 200);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        int end = badgeRowStarts[i].x() - badgeGap;
        for (const Badge& badge : rows_[i])
            end += badgeGap + widthOf(badge);
        right = std::max(right, end);
    }
    return {leadWidth() + right + cardPadding, cardHeight};
}

void StageCard::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const int left = leadWidth();
    drawLead(painter);
    painter.translate(left, 0);

    QPen outline(underMouse() && isEnabled() ? theme.muted : theme.border, 1);
    if (isChecked())
        outline = QPen(theme.accent, hasFocus() ? 2.5 : 1.6);
    if (isStale_ || !isCheckable())
        outline.setStyle(Qt::DashLine);
    painter.setPen(outline);
    painter.setBrush(theme.panel);
    painter.drawRoundedRect(QRectF(1.5, 1.5, width() - left - 3, height() - 3), 8, 8);

    drawThumbnail(painter);
    QRect title(titleLeft, cardPadding - 1, width() - left - titleLeft - cardPadding, 20);
    if (severity_) {
        drawToneSign(painter, QPointF(title.right() - 7, title.center().y() + 1), toneOf(*severity_));
        title.adjust(0, 0, -20, 0);
    }
    painter.setFont(cardTitleFont());
    painter.setPen(isStale_ ? theme.muted : theme.text);
    painter.drawText(title, Qt::AlignVCenter, painter.fontMetrics().elidedText(text(), Qt::ElideRight, title.width()));
    drawBadges(painter);
}

void StageCard::drawLead(QPainter& painter) const {
    painter.save();
    painter.setPen(QPen(currentTheme().muted, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (followsNeighbour_) {
        const double middle = height() / 2.0;
        painter.drawPolyline(QPolygonF({QPointF(5, middle - 5), QPointF(10, middle), QPointF(5, middle + 5)}));
    } else {
        painter.setFont(interfaceFont(11, QFont::DemiBold));
        painter.rotate(-90);
        painter.drawText(QRect(-height(), 6, height(), chainNameRoom - 6), Qt::AlignCenter, chainName_.toUpper());
    }
    painter.restore();
}

void StageCard::drawThumbnail(QPainter& painter) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().canvas);
    painter.drawRoundedRect(thumbnailBox, 4, 4);
    if (!isCheckable())
        drawToneSign(painter, QRectF(thumbnailBox).center(), Tone::Error);
    QRectF place(QPointF(), QSizeF(thumbnail_.size()).scaled(thumbnailBox.size(), Qt::KeepAspectRatio));
    place.moveCenter(QRectF(thumbnailBox).center());
    painter.setOpacity(isStale_ ? 0.4 : 1);
    painter.drawImage(place, thumbnail_);
    painter.setOpacity(1);
}

/// What changed is filled and outlined, so that it stands out without its colour too.
void StageCard::drawBadges(QPainter& painter) const {
    const Theme& theme = currentTheme();
    painter.setFont(badgeFont());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        QPointF corner = badgeRowStarts[i];
        for (const Badge& badge : rows_[i]) {
            const bool isAlert = badge.emphasis == Emphasis::Alert;
            const bool isPlain = !isAlert && (badge.emphasis == Emphasis::Same || isStale_);
            const QColor quiet = badge.emphasis == Emphasis::Drawn ? theme.keyword : theme.accent;
            const QColor colour = isAlert ? theme.warning : quiet;
            const QRectF box(corner, QSizeF(widthOf(badge), badgeHeight));
            painter.setPen(isPlain ? QPen(Qt::NoPen) : QPen(QColor(colour.red(), colour.green(), colour.blue(), 120)));
            painter.setBrush(isPlain ? theme.raised : theme.tint(colour));
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
            painter.setPen(isPlain ? theme.muted : colour);
            painter.drawText(box, Qt::AlignCenter, badge.text);
            corner.rx() += box.width() + badgeGap;
        }
    }
}

} // namespace rangelens::ui
