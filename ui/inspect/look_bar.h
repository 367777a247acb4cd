#pragma once

#include "core/analysis/display/display.h"

#include <QWidget>

class QAction;

namespace rangelens::ui {

class LookChoice;

/// Chooses the mapping, the channel and the colours of a picture.
class LookBar : public QWidget {
    Q_OBJECT

public:
    /// Its keys work while `picture` has the focus.
    explicit LookBar(QWidget* picture);

    /// The choice of a channel follows its name from stage to stage.
    void offerChannels(const std::vector<std::string>& names);
    Look look() const;

signals:
    void changed();

private:
    LookChoice* mappings_;
    LookChoice* channels_;
    LookChoice* colours_;
    QAction* outOfRange_ = nullptr;
    QString chosenChannel_;
    std::vector<std::string> names_;
};

} // namespace rangelens::ui
