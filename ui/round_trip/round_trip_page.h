#pragma once

#include "core/ops/site.h"

#include <QWidget>

#include <array>

class QLabel;

namespace rangelens::ui {

class LatestJob;
class Notice;
class PicturePane;
class Plot;
class Workspace;

/// Whether the image comes back unchanged: the verdict, before, after, their difference, and value in against out.
class RoundTripPage : public QWidget {
    Q_OBJECT

public:
    explicit RoundTripPage(Workspace* workspace);

signals:
    /// Where the step that did the damage is written.
    void stepShown(const rangelens::Span& span);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Outcome;

    QLayout* makePictures();
    QLayout* makeDetails();
    /// The check waits until the page is looked at.
    void refresh();
    void receive(const Outcome& outcome);
    void showOutcome(const Outcome& outcome);
    /// Its last good result must not stand in for that of another file.
    void forgetFile();
    void withdrawVerdict();
    void setStale(bool stale);

    Workspace* workspace_;
    LatestJob* job_;
    Notice* verdict_;
    std::array<PicturePane*, 3> panes_;
    QLabel* explanation_;
    QLabel* plotCaption_;
    Plot* transfer_;
    bool isOutdated_ = false;
    bool hasVerdict_ = false;
};

} // namespace rangelens::ui
