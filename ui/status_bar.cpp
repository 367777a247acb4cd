#include "ui/status_bar.h"

#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

#include <QAction>

namespace rangelens::ui {
namespace {

QString probeText(const Display& display, std::optional<QPoint> pixel) {
    constexpr std::size_t mostReadings = 16;
    const std::vector<Reading> readings = pixel ? display.probe(pixel->y(), pixel->x()) : std::vector<Reading>();
    if (!pixel || readings.empty())
        return StatusBar::tr("Point to read a pixel, scroll to zoom, drag to pan.");
    QString text = StatusBar::tr("row %1, column %2").arg(pixel->y()).arg(pixel->x());
    for (const Reading& reading : std::span(readings).first(std::min(readings.size(), mostReadings)))
        text += QString::fromStdString("     " + reading.channel + ": " + reading.value);
    return readings.size() > mostReadings ? text + " …" : text;
}

} // namespace

StatusBar::StatusBar()
    : probe_(new ElidedLabel("figure")),
      busy_(makeLabel(tr("Working…"), "section")),
      mapping_(new ElidedLabel("muted")),
      zoom_(makeLabel({}, "figure")) {
    setObjectName("statusBar");
    probe_->setObjectName("probe");
    mapping_->setObjectName("mapping");
    zoom_->setObjectName("zoom");
    zoom_->setAlignment(Qt::AlignCenter);
    zoom_->setMinimumWidth(54);

    QBoxLayout* row = makeRow(this, {16, 3, 10, 3}, 2);
    row->addWidget(probe_, 1);
    row->addWidget(busy_);
    row->addSpacing(14);
    row->addWidget(mapping_);
    row->addSpacing(14);
    addZoomButton("−", tr("Zoom out"), QKeySequence::ZoomOut, &PictureView::zoomOut);
    row->addWidget(zoom_);
    addZoomButton("+", tr("Zoom in"), QKeySequence::ZoomIn, &PictureView::zoomIn);
    addZoomButton(tr("Fit"), tr("Fit the picture"), {"Ctrl+0"}, &PictureView::fit);
    addZoomButton("1:1", tr("Zoom to 100%"), {"Ctrl+1"}, [](PictureView& view) { view.zoomTo(1); });

    // Its height stays on a page that has no picture.
    row->addStrut(22);
    busy_->hide();
    busyDelay_.setSingleShot(true);
    busyDelay_.setInterval(150);
    connect(&busyDelay_, &QTimer::timeout, busy_, &QWidget::show);
}

void StatusBar::addZoomButton(const QString& text, const QString& toolTip, const QKeySequence& shortcut,
                              const std::function<void(PictureView&)>& action) {
    QAction* command = addCommand(this, "View", toolTip, shortcut, [this, action] {
        if (view_)
            action(*view_);
    });
    QToolButton* button = makeButton(text, toolTip, shortcut, "small");
    button->setShortcut({});
    button->setAccessibleName(toolTip);
    layout()->addWidget(button);
    connect(button, &QToolButton::clicked, command, &QAction::trigger);
}

void StatusBar::watch(PictureView* view) {
    connect(view, &PictureView::changed, this, [this, view] {
        const bool isVacant = !view_ || !view_->isVisible() || !view_->display();
        if (view->isVisible() && (isVacant || view->pointedPixel()))
            view_ = view;
        if (view == view_)
            describe(*view);
    });
}

void StatusBar::setBusy(bool busy) {
    if (!busy) {
        busyDelay_.stop();
        busy_->hide();
    } else if (!busyDelay_.isActive()) {
        busyDelay_.start();
    }
}

void StatusBar::describe(const PictureView& view) {
    const bool isShown = view.isVisible() && view.hasPixels();
    const double percent = view.zoom() * 100;
    probe_->setLine(isShown ? probeText(*view.display(), view.pointedPixel()) : QString());
    mapping_->setLine(isShown ? view.mappingText() : QString());
    zoom_->setText(isShown ? QString::number(percent, 'f', percent < 10 ? 1 : 0) + '%' : QString());
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setVisible(isShown);
}

} // namespace rangelens::ui
