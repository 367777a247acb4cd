#pragma once

#include "core/analysis/display/display.h"

#include <QImage>
#include <QWidget>

namespace rangelens::ui {

/// Zoom and position. They outlast a change of picture.
struct Viewpoint {
    /// Screen pixels per picture pixel. Empty means that the whole picture fits.
    std::optional<double> zoom;
    /// The point in the middle of the view, as a share of the picture's width and height.
    QPointF centre{0.5, 0.5};
};

/// A picture to zoom, pan and probe. It renders only what is visible, at about the screen's resolution.
class PictureView : public QWidget {
    Q_OBJECT

public:
    explicit PictureView(const QString& name);

    void setDisplay(std::optional<Display> display);
    const std::optional<Display>& display() const { return display_; }
    bool hasPixels() const { return display_ && display_->width() > 0; }
    /// "Shown as RGB, 0..1". Empty without pixels.
    QString mappingText() const;
    /// Shown when there is no picture.
    void setPlaceholder(const QString& text);
    /// A stale picture is dimmed and says so.
    void setStale(bool stale);
    bool isStale() const { return isStale_; }

    void setViewpoint(const Viewpoint& viewpoint);
    double zoom() const;
    /// These keep the middle of the view where it is.
    void zoomTo(double zoom);
    void zoomIn();
    void zoomOut();
    void fit();

    /// The column and row under the pointer, which may lie outside the picture.
    std::optional<QPoint> pointedPixel() const;
    QPoint middlePixel() const { return pixelAt(QRectF(rect()).center()); }
    void setPin(std::optional<QPoint> pixel);
    std::optional<QPoint> pin() const { return pin_; }

    QSize minimumSizeHint() const override { return {120, 100}; }

signals:
    /// The user zoomed or panned this view.
    void moved(const rangelens::ui::Viewpoint& viewpoint);
    /// The picture, the zoom or the pixel under the pointer changed.
    void changed();
    /// A pixel was pressed and released, with no drag in between.
    void clicked(QPoint pixel);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QPoint pixelAt(QPointF position) const;
    double largestZoom() const { return 128 * devicePixelRatio(); }
    QSizeF pictureSize() const;
    double fittingZoom() const;
    /// Where the whole picture lies, in the widget's coordinates.
    QRectF pictureRect() const;
    void zoomAbout(double zoom, QPointF anchor);
    void place(double zoom, QPointF topLeft);
    void drawPicture(QPainter& painter);
    void drawTile(QPainter& painter, const QRectF& target, const QRectF& visible) const;
    void drawStaleMark(QPainter& painter) const;

    std::optional<Display> display_;
    QString placeholder_;
    bool isStale_ = false;
    Viewpoint viewpoint_;
    std::optional<QPointF> pointer_;
    /// Where the button went down, until that turns into a drag.
    std::optional<QPointF> press_;
    std::optional<QPoint> pin_;

    /// Every `tileStep_`-th pixel of the picture, within `tileCells_`.
    QImage tile_;
    QRect tileCells_;
    int tileStep_ = 0;
};

} // namespace rangelens::ui
