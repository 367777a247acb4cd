#pragma once

#include "ui/widgets/theme.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace rangelens {

/// A message shown in place. Its tone has a sign as well as a colour. It starts hidden.
class Notice : public QWidget {
    Q_OBJECT

public:
    explicit Notice(const QString& name);

    /// With an `action`, it has a button of that name.
    void announce(Tone tone, const QString& title, const QString& message, const QString& action = {});
    QString title() const;
    QString message() const;

signals:
    void actionClicked();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_ = Tone::Neutral;
    QLabel* title_;
    QLabel* message_;
    QToolButton* action_;
};

/// A disc with a tick, an exclamation mark, a cross or an "i".
void drawToneSign(QPainter& painter, QPointF centre, Tone tone);

} // namespace rangelens
