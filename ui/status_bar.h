#pragma once

#include <QFrame>
#include <QPointer>
#include <QTimer>

class QLabel;

namespace rangelens::ui {

class ElidedLabel;
class PictureView;

/// The pixel probe, the display mapping and the zoom of the picture last pointed at.
class StatusBar : public QFrame {
    Q_OBJECT

public:
    StatusBar();

    void watch(PictureView* view);
    /// Shows only if the work lasts long enough to be noticed.
    void setBusy(bool busy);

private:
    void addZoomButton(const QString& text, const QString& toolTip, const QKeySequence& shortcut,
                       const std::function<void(PictureView&)>& action);
    void describe(const PictureView& view);

    ElidedLabel* probe_;
    QLabel* busy_;
    ElidedLabel* mapping_;
    QLabel* zoom_;
    QTimer busyDelay_;
    QPointer<PictureView> view_;
};

} // namespace rangelens::ui
