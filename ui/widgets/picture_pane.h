#pragma once

#include <QFrame>

#include <span>

namespace rangelens::ui {

class ElidedLabel;
class PictureView;
struct MeasuredValue;

/// A picture with a title and its badges above it, and its mapping below.
class PicturePane : public QFrame {
public:
    explicit PicturePane(const QString& title);

    /// Makes them zoom and pan together.
    static void link(std::span<PicturePane* const> panes);

    void setTitle(const QString& title);
    /// Without a value, it shows `reason`.
    void showValue(const MeasuredValue* measured, const QString& reason);
    PictureView* view() const { return view_; }

private:
    ElidedLabel* title_;
    ElidedLabel* badges_;
    PictureView* view_;
    ElidedLabel* mapping_;
};

} // namespace rangelens::ui
