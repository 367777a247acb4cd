#include "ui/widgets/picture_marks.h"

#include "ui/model/snapshot.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace rangelens::ui {
namespace {

/// Legible on a light or a dark pixel, and tinted like the channel.
QColor inkOf(const std::string& channel, bool isOnLight) {
    const int hue = channel == "R" ? 0 : (channel == "G" ? 125 : (channel == "B" ? 220 : -1));
    return QColor::fromHsl(hue, hue < 0 ? 0 : 255, isOnLight ? 40 : 228);
}

bool isLightPixel(QColor colour) {
    // Squaring approximates linear light, in which pure green and magenta count as light.
    const double light = std::hypot(0.46 * colour.red(), 0.85 * colour.green(), 0.27 * colour.blue());
    return colour.alpha() < 128 ? !currentTheme().isDark : light > 125;
}

void drawPixelGrid(QPainter& painter, const QRectF& area, QSize cells, double side) {
    const QColor line(128, 128, 128, 90);
    const double thin = 1 / painter.device()->devicePixelRatio();
    for (int column = 1; column < cells.width(); ++column)
        painter.fillRect(QRectF(area.left() + column * side, area.top(), thin, area.height()), line);
    for (int row = 1; row < cells.height(); ++row)
        painter.fillRect(QRectF(area.left(), area.top() + row * side, area.width(), thin), line);
}

/// A word of the key, and the colours in front of it.
struct KeyPart {
    std::vector<Rgba> colours;
    QString text;

    int swatchWidth() const { return colours.size() > 1 ? 72 : 10 * static_cast<int>(colours.size()); }
};

std::vector<KeyPart> partsOf(const ColourKey& key) {
    std::vector<KeyPart> parts;
    if (!key.ramp.empty()) {
        parts.push_back({{}, numberText(key.levels.low)});
        parts.push_back({key.ramp, numberText(key.levels.high)});
    }
    for (const Mark& mark : key.marks)
        parts.push_back({{mark.colour}, QString::fromStdString(mark.text)});
    return parts;
}

} // namespace

void drawPixelNumbers(QPainter& painter, const Display& display, const QRect& pixels, QPointF origin, double side) {
    const auto lines = static_cast<double>(display.numbersAt(pixels.y(), pixels.x()).size());
    const int size = std::min(14, static_cast<int>(side / std::max(3.2, 1.25 * lines + 1)));
    if (size < 9)
        return;
    std::vector<std::vector<Reading>> cells;
    std::size_t longest = 1;
    for (int i = 0; i < pixels.width() * pixels.height(); ++i) {
        cells.push_back(display.numbersAt(pixels.y() + i / pixels.width(), pixels.x() + i % pixels.width()));
        for (const Reading& reading : cells.back())
            longest = std::max(longest, reading.value.size());
    }
    // A character of the code font is 0.6 of its size wide.
    const int fitting = std::min(size, static_cast<int>((side - 6) / (0.61 * static_cast<double>(longest))));
    const QImage colours = renderImage(display, {pixels.y(), pixels.height()}, {pixels.x(), pixels.width()});
    if (fitting < 9 || colours.isNull())
        return;
    const QRectF area(origin + QPointF(pixels.topLeft()) * side, QSizeF(pixels.size()) * side);
    drawPixelGrid(painter, area, pixels.size(), side);
    painter.setFont(codeFont(fitting));
    const QFontMetricsF metrics(painter.font());
    const double advance = metrics.horizontalAdvance('0');
    const double leading = fitting * 1.25;
    for (int i = 0; i < std::ssize(cells); ++i) {
        const QPoint cell(i % pixels.width(), i / pixels.width());
        const bool isOnLight = isLightPixel(colours.pixelColor(cell));
        QPointF middle = area.topLeft() + (QPointF(cell) + QPointF(0.5, 0.5)) * side;
        middle.ry() += (metrics.capHeight() - (lines - 1) * leading) / 2;
        for (const Reading& reading : cells[i]) {
            const QString text = QString::fromStdString(reading.value);
            painter.setPen(inkOf(reading.channel, isOnLight));
            painter.drawText(middle - QPointF(advance * static_cast<double>(text.size()) / 2, 0), text);
            middle.ry() += leading;
        }
    }
}

void drawPin(QPainter& painter, const QRectF& pixel) {
    const double reach = std::max(7.0, pixel.width() / 2 + 1);
    const QPointF middle = pixel.center();
    const double rounding = pixel.width() < 10 ? reach : 1;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 200), 4), QPen(Qt::white, 2)}) {
        painter.setPen(pen);
        painter.drawRoundedRect(QRectF(middle - QPointF(reach, reach), 2 * QSizeF(reach, reach)), rounding, rounding);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
            painter.drawLine(middle + way * (reach + 2), middle + way * (reach + 6));
    }
    painter.restore();
}

void drawColourKey(QPainter& painter, const ColourKey& key, const QRect& area) {
    const std::vector<KeyPart> parts = partsOf(key);
    if (parts.empty())
        return;
    constexpr int gap = 6;
    painter.save();
    painter.setFont(interfaceFont(11));
    const auto textWidth = [&](const KeyPart& part) { return painter.fontMetrics().horizontalAdvance(part.text); };
    QRect box(area.left() + 8, area.bottom() - 31, gap, 24);
    for (const KeyPart& part : parts)
        box.setWidth(box.width() + part.swatchWidth() + textWidth(part) + (part.colours.empty() ? 1 : 3) * gap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(currentTheme().border);
    painter.setBrush(currentTheme().panel);
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setPen(currentTheme().text);
    int left = box.left() + gap + 3;
    for (const KeyPart& part : parts) {
        if (!part.colours.empty()) {
            const QImage swatch(part.colours.front().data(), static_cast<int>(part.colours.size()), 1,
                                QImage::Format_RGBA8888);
            painter.drawImage(QRect(left, box.top() + 7, part.swatchWidth(), 10), swatch);
            left += part.swatchWidth() + gap;
        }
        painter.drawText(QRect(left, box.top(), textWidth(part) + 2, box.height()), Qt::AlignVCenter, part.text);
        left += textWidth(part) + (part.colours.empty() ? 1 : 2) * gap;
    }
    painter.restore();
}

} // namespace rangelens::ui
