#pragma once

#include "core/analysis/display/display.h"

#include <QRectF>

class QPainter;

/// What is drawn on top of a picture.
namespace rangelens::ui {

/// Writes the values into `pixels`, if they all fit. The picture starts at `origin`, and each pixel is `side` wide.
void drawPixelNumbers(QPainter& painter, const Display& display, const QRect& pixels, QPointF origin, double side);
/// Surrounds the pixel, and leaves it visible.
void drawPin(QPainter& painter, const QRectF& pixel);
/// In the lower left corner of `area`. An empty key draws nothing.
void drawColourKey(QPainter& painter, const ColourKey& key, const QRect& area);

} // namespace rangelens::ui
