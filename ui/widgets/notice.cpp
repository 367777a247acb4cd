#include "ui/widgets/notice.h"

#include "ui/widgets/controls.h"

#include <QPainter>

namespace rangelens::ui {

Notice::Notice(const QString& name)
    : title_(makeParagraph("title")), message_(makeParagraph()), action_(makeButton({}, {}, {}, "outlined")) {
    setObjectName(name);
    QBoxLayout* heading = makeRow(nullptr, {}, 8);
    heading->addWidget(title_, 1);
    heading->addWidget(action_);
    title_->setMinimumHeight(24);
    QBoxLayout* column = makeColumn(this, {42, 9, 12, 12}, 2);
    column->addLayout(heading);
    column->addWidget(message_);
    connect(action_, &QToolButton::clicked, this, &Notice::actionClicked);
    hide();
}

void Notice::announce(Tone tone, const QString& title, const QString& message, const QString& action) {
    constexpr int longestMessage = 600;
    tone_ = tone;
    title_->setText(title);
    message_->setText(message.size() > longestMessage ? message.left(longestMessage) + "…" : message);
    action_->setText(action);
    action_->setVisible(!action.isEmpty());
    show();
    update();
}

QString Notice::title() const {
    return title_->text();
}

QString Notice::message() const {
    return message_->text();
}

void Notice::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QColor outline = theme.colourOf(tone_);
    outline.setAlpha(90);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(theme.tint(theme.colourOf(tone_)));
    painter.drawRoundedRect(QRectF(contentsRect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    drawToneSign(painter, {contentsRect().left() + 22.0, QRectF(title_->geometry()).center().y()}, tone_);
}

ToneSign::ToneSign(Tone tone) : tone_(tone) {
    setFixedSize(18, 18);
}

void ToneSign::setTone(Tone tone) {
    tone_ = tone;
    update();
}

void ToneSign::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawToneSign(painter, QRectF(rect()).center(), tone_);
}

ToneLine::ToneLine(const QString& name) : sign_(new ToneSign(Tone::Neutral)), text_(makeParagraph("figure")) {
    setObjectName(name);
    QBoxLayout* row = makeRow(this, {3, 0, 0, 0}, 7);
    row->addWidget(sign_);
    row->addWidget(text_, 1);
}

void ToneLine::state(Tone tone, const QString& text) {
    sign_->setTone(tone);
    setProse(text_, text);
}

QString ToneLine::text() const {
    return text_->accessibleName();
}

void drawToneSign(QPainter& painter, QPointF centre, Tone tone, double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.scale(radius / 8, radius / 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().colourOf(tone));
    painter.drawEllipse(QPointF(), 8, 8);
    painter.setPen(QPen(currentTheme().panel, 1.8, Qt::SolidLine, Qt::RoundCap));
    switch (tone) {
    case Tone::Good: painter.drawLines(QList<QLineF>{{-3.5, 0.3, -1, 2.8}, {-1, 2.8, 3.6, -2.6}}); break;
    case Tone::Error: painter.drawLines(QList<QLineF>{{-2.8, -2.8, 2.8, 2.8}, {-2.8, 2.8, 2.8, -2.8}}); break;
    case Tone::Warning: painter.drawLines(QList<QLineF>{{0, -4, 0, 0.6}, {0, 3.8, 0, 4}}); break;
    case Tone::Neutral: painter.drawLines(QList<QLineF>{{0, 4, 0, -0.6}, {0, -3.8, 0, -4}}); break;
    }
    painter.restore();
}

} // namespace rangelens::ui
