#include "ui/widgets/picture_view.h"

#include "ui/model/snapshot.h"
#include "ui/widgets/picture_marks.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QWheelEvent>

#include <cmath>

namespace rangelens::ui {
namespace {

constexpr double zoomPerStep = 1.25;
constexpr int fitMargin = 14;

QBrush checkerboard(const Theme& theme) {
    constexpr int square = 8;
    QImage tile(2 * square, 2 * square, QImage::Format_RGB32);
    tile.fill(theme.canvas);
    QPainter painter(&tile);
    painter.fillRect(0, 0, square, square, theme.checker);
    painter.fillRect(square, square, square, square, theme.checker);
    painter.end();
    return {tile};
}

QImage renderCells(const Display& display, const QRect& cells, int step) {
    return renderImage(display, {Index{cells.y()} * step, cells.height(), step},
                       {Index{cells.x()} * step, cells.width(), step});
}

/// After a pan, only what has come into view is rendered.
QImage scrolledTile(const Display& display, const QRect& cells, int step, const QImage& old, const QRect& oldCells) {
    QImage tile(cells.size(), QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&tile);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.translate(-cells.topLeft());
    painter.drawImage(oldCells.topLeft(), old);
    for (const QRect& fresh : QRegion(cells) - oldCells) {
        // Outlines need their neighbours, on both sides of the seam.
        const QRect part = fresh.adjusted(-2, -2, 2, 2) & cells;
        painter.setClipRect(fresh.adjusted(-1, -1, 1, 1));
        painter.drawImage(part.topLeft(), renderCells(display, part, step));
    }
    painter.end();
    return tile;
}

} // namespace

PictureView::PictureView(const QString& name) {
    setAccessibleName(name);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PictureView::setDisplay(std::optional<Display> display) {
    display_ = std::move(display);
    tileStep_ = 0;
    update();
    emit changed();
}

QString PictureView::mappingText() const {
    return hasPixels() ? tr("Shown as %1").arg(QString::fromStdString(display_->name())) : QString();
}

void PictureView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    update();
}

void PictureView::setStale(bool stale) {
    isStale_ = stale;
    update();
}

void PictureView::setViewpoint(const Viewpoint& viewpoint) {
    viewpoint_ = viewpoint;
    update();
    emit changed();
}

double PictureView::zoom() const {
    return viewpoint_.zoom.value_or(fittingZoom());
}

void PictureView::zoomTo(double zoom) {
    zoomAbout(zoom, QRectF(rect()).center());
}

void PictureView::zoomIn() {
    zoomTo(zoom() * zoomPerStep);
}

void PictureView::zoomOut() {
    zoomTo(zoom() / zoomPerStep);
}

void PictureView::fit() {
    setViewpoint({});
    emit moved(viewpoint_);
}

std::optional<QPoint> PictureView::pointedPixel() const {
    if (!pointer_ || !hasPixels() || !pictureRect().contains(*pointer_))
        return {};
    return pixelAt(*pointer_);
}

QPoint PictureView::pixelAt(QPointF position) const {
    const QPointF place = (position - pictureRect().topLeft()) * devicePixelRatio() / zoom();
    return {static_cast<int>(place.x()), static_cast<int>(place.y())};
}

void PictureView::setPin(std::optional<QPoint> pixel) {
    if (std::exchange(pin_, pixel) != pixel)
        update();
}

QSizeF PictureView::pictureSize() const {
    return hasPixels() ? QSizeF(static_cast<double>(display_->width()), static_cast<double>(display_->height()))
                       : QSizeF(1, 1);
}

double PictureView::fittingZoom() const {
    const QSizeF room = QSizeF(width() - 2 * fitMargin, height() - 2 * fitMargin).expandedTo({1, 1});
    const double scale = std::min(room.width() / pictureSize().width(), room.height() / pictureSize().height());
    return std::min(largestZoom(), scale * devicePixelRatio());
}

QRectF PictureView::pictureRect() const {
    const double ratio = devicePixelRatio();
    const QSizeF shown = pictureSize() * zoom() / ratio;
    // Starting on a whole screen pixel keeps 100% sharp.
    return {QPointF(std::round((width() / 2.0 - viewpoint_.centre.x() * shown.width()) * ratio) / ratio,
                    std::round((height() / 2.0 - viewpoint_.centre.y() * shown.height()) * ratio) / ratio),
            shown};
}

void PictureView::zoomAbout(double zoom, QPointF anchor) {
    const double allowed = std::clamp(zoom, std::min(1.0, fittingZoom() / 4), largestZoom());
    // Not the rounded corner that is drawn: each zoom would enlarge its error.
    const QSizeF shown = pictureRect().size();
    const QPointF corner = QRectF(rect()).center() -
                           QPointF(viewpoint_.centre.x() * shown.width(), viewpoint_.centre.y() * shown.height());
    place(allowed, anchor + (corner - anchor) * allowed / this->zoom());
}

void PictureView::place(double zoom, QPointF topLeft) {
    if (!hasPixels())
        return;
    const QSizeF shown = pictureSize() * zoom / devicePixelRatio();
    const QPointF offset = QRectF(rect()).center() - topLeft;
    setViewpoint(
        {zoom, {std::clamp(offset.x() / shown.width(), 0.0, 1.0), std::clamp(offset.y() / shown.height(), 0.0, 1.0)}});
    emit moved(viewpoint_);
}

bool PictureView::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Leave || type == QEvent::Hide)
        pointer_.reset();
    if (type == QEvent::Leave || type == QEvent::Hide || type == QEvent::Show || type == QEvent::Resize)
        emit changed();
    return QWidget::event(event);
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().canvas);
    if (hasPixels()) {
        drawPicture(painter);
        drawColourKey(painter, display_->key(), rect());
    } else {
        painter.setPen(currentTheme().text);
        painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         display_ ? tr("This array has no values.") : placeholder_);
    }
    if (isStale_)
        drawStaleMark(painter);
}

void PictureView::drawPicture(QPainter& painter) {
    const QRectF whole = pictureRect();
    const QRectF visible = whole & QRectF(rect());
    if (!display_ || visible.isEmpty())
        return;
    // A dense screen needs no more than one sample for each of its pixels.
    const int step = std::max(1, static_cast<int>(1 / zoom() + (devicePixelRatio() < 2 ? 0.25 : 0.75)));
    const double cell = step * zoom() / devicePixelRatio();
    const QRect allCells(0, 0, static_cast<int>((display_->width() + step - 1) / step),
                         static_cast<int>((display_->height() + step - 1) / step));
    const QRect cells =
        QRectF((visible.topLeft() - whole.topLeft()) / cell, visible.size() / cell).toAlignedRect() & allCells;
    if (step != tileStep_ || !tileCells_.contains(cells)) {
        tile_ = step == tileStep_ && !cells.isEmpty() ? scrolledTile(*display_, cells, step, tile_, tileCells_)
                                                      : renderCells(*display_, cells, step);
        tileCells_ = cells;
        tileStep_ = step;
    }
    drawTile(painter, {whole.topLeft() + QPointF(tileCells_.topLeft()) * cell, QSizeF(tileCells_.size()) * cell},
             visible);
    if (step == 1 && !cells.isEmpty())
        drawPixelNumbers(painter, *display_, cells, whole.topLeft(), cell);
    const double side = cell / step;
    if (pin_)
        drawPin(painter, {whole.topLeft() + QPointF(*pin_) * side, QSizeF(side, side)});
}

void PictureView::drawTile(QPainter& painter, const QRectF& target, const QRectF& visible) const {
    painter.save();
    painter.setClipRect(visible.toRect());
    painter.fillRect(visible, checkerboard(currentTheme()));
    // Enlarged pixels stay square, so that no colour appears that the picture does not have.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom() < 1 && devicePixelRatio() < 2);
    painter.drawImage(target, tile_);
    painter.restore();
}

void PictureView::drawStaleMark(QPainter& painter) const {
    const Theme& theme = currentTheme();
    QColor veil = theme.canvas;
    veil.setAlpha(120);
    painter.fillRect(rect(), veil);
    const QString text = tr("Stale: last good result");
    painter.setFont(interfaceFont(12));
    QRectF pill(0, 12, painter.fontMetrics().horizontalAdvance(text) + 24, 26);
    pill.moveLeft((width() - pill.width()) / 2);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.warning);
    painter.setBrush(theme.tint(theme.warning));
    painter.drawRoundedRect(pill, 13, 13);
    painter.drawText(pill, Qt::AlignCenter, text);
}

void PictureView::wheelEvent(QWheelEvent* event) {
    pointer_ = event->position();
    zoomAbout(zoom() * std::pow(zoomPerStep, event->angleDelta().y() / 120.0), event->position());
}

void PictureView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    press_ = event->button() == Qt::LeftButton ? pointer_ : std::nullopt;
    emit changed();
}

void PictureView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (std::exchange(press_, std::nullopt) && pointedPixel())
        emit clicked(*pointedPixel());
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
    const auto previous = std::exchange(pointer_, event->position());
    if (press_ && (*pointer_ - *press_).manhattanLength() >= QApplication::startDragDistance() / 2.0)
        press_.reset();
    if (previous && event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton))
        place(zoom(), pictureRect().topLeft() + event->position() - *previous);
    else
        emit changed();
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (viewpoint_.zoom)
        fit();
    else
        zoomAbout(1, event->position());
}

void PictureView::keyPressEvent(QKeyEvent* event) {
    const auto pan = [&](double right, double down) { place(zoom(), pictureRect().topLeft() - QPointF(right, down)); };
    constexpr double stride = 48;
    switch (event->key()) {
    case Qt::Key_Left: pan(-stride, 0); break;
    case Qt::Key_Right: pan(stride, 0); break;
    case Qt::Key_Up: pan(0, -stride); break;
    case Qt::Key_Down: pan(0, stride); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomIn(); break;
    case Qt::Key_Minus: zoomOut(); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace rangelens::ui
