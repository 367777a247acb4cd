#pragma once

#include <QFrame>

class QButtonGroup;

namespace rangelens::ui {

/// A few buttons side by side, of which one is on. At first that is the first.
class Segments : public QFrame {
    Q_OBJECT

public:
    struct Segment {
        QString text;
        QString toolTip;
    };

    explicit Segments(const std::vector<Segment>& segments);

    int current() const;
    void setCurrent(int index);

signals:
    /// By the user.
    void chosen(int index);

private:
    QButtonGroup* group_;
};

} // namespace rangelens::ui
