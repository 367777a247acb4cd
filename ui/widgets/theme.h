#pragma once

#include <QColor>
#include <QFont>

#include <cstdint>
#include <string_view>

namespace rangelens::ui {

enum class Tone : std::uint8_t { Neutral, Good, Warning, Error };

struct Theme {
    bool isDark = false;
    QColor window, panel, raised, border, text, muted, accent;
    /// Behind pictures. These are pure greys, so that they tint nothing.
    QColor canvas, checker;
    QColor good, warning, error;
    QColor keyword, call, number, string;
    QColor red, green, blue;

    QColor colourOf(Tone tone) const;
    QColor colourOfChannel(std::string_view name) const;
    /// A faint wash of `colour` over a panel.
    QColor tint(const QColor& colour) const;
};

/// The theme that matches the application's palette. Widgets get a `StyleChange` event when it changes.
const Theme& currentTheme();
void applyTheme(bool dark);
/// Applies the theme that the user last chose, or else the desktop's.
void restoreTheme();
/// Throws FileError if the choice cannot be kept.
void switchTheme();

QFont interfaceFont(int pixelSize, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixelSize);

} // namespace rangelens::ui
