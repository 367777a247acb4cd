#pragma once

#include <QWidget>

namespace rangelens {
struct Fix;
}

namespace rangelens::ui {

/// A fix's summary, the lines that it changes, and the button that applies it.
class FixView : public QWidget {
    Q_OBJECT

public:
    FixView(const Fix& fix, const std::string& code);

signals:
    void applyClicked();
};

} // namespace rangelens::ui
