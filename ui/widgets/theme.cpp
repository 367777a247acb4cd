#include "ui/widgets/theme.h"

#include "ui/model/settings_file.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QProxyStyle>

namespace rangelens::ui {
namespace {

constexpr const char* darkThemeKey = "darkTheme";

/// Fusion, with a plain cross for clearing a field, in a grey that suits both themes.
class WindowStyle : public QProxyStyle {
public:
    WindowStyle() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
        if (icon != SP_LineEditClearButton)
            return QProxyStyle::standardIcon(icon, option, widget);
        QPixmap cross(64, 64);
        cross.fill(Qt::transparent);
        QPainter painter(&cross);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(0x7d8597), 6, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(QList<QLine>{{18, 18, 46, 46}, {18, 46, 46, 18}});
        painter.end();
        return cross;
    }
};

const Theme& themeFor(bool dark) {
    static const Theme lightTheme{
        .isDark = false,
        .window = 0xf3f4f7,
        .panel = 0xffffff,
        .raised = 0xeceef3,
        .border = 0xd9dce4,
        .text = 0x1b1f2a,
        .muted = 0x626a7c,
        .accent = 0x3b5bdb,
        .canvas = 0xdcdcdc,
        .checker = 0xbdbdbd,
        .good = 0x1a7f45,
        .warning = 0x9a5b00,
        .error = 0xc92a2a,
        .keyword = 0x8b35c9,
        .call = 0x2552c7,
        .number = 0xb04e00,
        .string = 0x1a7f45,
        .red = 0xe03e45,
        .green = 0x24994f,
        .blue = 0x2f74e8,
    };
    static const Theme darkTheme{
        .isDark = true,
        .window = 0x14161b,
        .panel = 0x1c1f26,
        .raised = 0x292d37,
        .border = 0x31353f,
        .text = 0xe6e8ee,
        .muted = 0x98a0b2,
        .accent = 0x86a5ff,
        .canvas = 0x262626,
        .checker = 0x454545,
        .good = 0x5fd08c,
        .warning = 0xf2b84b,
        .error = 0xff8585,
        .keyword = 0xcf9bff,
        .call = 0x86b4ff,
        .number = 0xf5b06e,
        .string = 0x8bd6a0,
        .red = 0xff6b70,
        .green = 0x51cf7e,
        .blue = 0x5c9dff,
    };
    return dark ? darkTheme : lightTheme;
}

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.raised, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.panel);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.panel);
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QFile file(":/window.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    const std::initializer_list<std::pair<QString, QColor>> colours{
        {"window", theme.window}, {"panel", theme.panel},     {"raised", theme.raised}, {"border", theme.border},
        {"text", theme.text},     {"muted", theme.muted},     {"accent", theme.accent}, {"good", theme.good},
        {"error", theme.error},   {"warning", theme.warning},
    };
    for (const auto& [name, colour] : colours)
        sheet.replace("@" + name + "-tint", theme.tint(colour).name()).replace("@" + name, colour.name());
    return sheet;
}

} // namespace

QColor Theme::colourOf(Tone tone) const {
    switch (tone) {
    case Tone::Good: return good;
    case Tone::Warning: return warning;
    case Tone::Error: return error;
    case Tone::Neutral: break;
    }
    return muted;
}

QColor Theme::colourOfChannel(std::string_view name) const {
    if (name == "R")
        return red;
    if (name == "G")
        return green;
    return name == "B" ? blue : muted;
}

QColor Theme::tint(const QColor& colour) const {
    const float share = isDark ? 0.17F : 0.11F;
    return QColor::fromRgbF(std::lerp(panel.redF(), colour.redF(), share),
                            std::lerp(panel.greenF(), colour.greenF(), share),
                            std::lerp(panel.blueF(), colour.blueF(), share));
}

const Theme& currentTheme() {
    return themeFor(QApplication::palette().window().color().lightness() < 128);
}

void applyTheme(bool dark) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new WindowStyle);
        QApplication::setFont(interfaceFont(13));
    }
    QApplication::setPalette(paletteOf(themeFor(dark)));
    qApp->setStyleSheet(styleSheetOf(themeFor(dark)));
}

void restoreTheme() {
    applyTheme(readSetting(preferencesPath(), darkThemeKey, currentTheme().isDark).toBool());
}

void switchTheme() {
    applyTheme(!currentTheme().isDark);
    writeSettings(preferencesPath(), {{darkThemeKey, currentTheme().isDark}});
}

QFont interfaceFont(int pixelSize, QFont::Weight weight) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::GeneralFont);
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    return font;
}

QFont codeFont(int pixelSize) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(pixelSize);
    return font;
}

} // namespace rangelens::ui
