#pragma once

#include "ui/widgets/theme.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace rangelens::ui {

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

/// The sign of a tone, as a widget.
class ToneSign : public QWidget {
public:
    explicit ToneSign(Tone tone);

    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_;
};

/// A sign and a sentence, with no box around them. Backticks mark code.
class ToneLine : public QWidget {
    Q_OBJECT

public:
    explicit ToneLine(const QString& name);

    void state(Tone tone, const QString& text);
    QString text() const;

private:
    ToneSign* sign_;
    QLabel* text_;
};

/// A disc with a tick, an exclamation mark, a cross or an "i".
void drawToneSign(QPainter& painter, QPointF centre, Tone tone, double radius = 8);

} // namespace rangelens::ui
