#pragma once

#include <QWidget>

#include <string>
#include <vector>

class QComboBox;

namespace rangelens::ui {

/// A labelled list to choose from. It is hidden while there is nothing in it.
class Picker : public QWidget {
    Q_OBJECT

public:
    struct Choice {
        QString text;
        std::string key;

        bool operator==(const Choice&) const = default;
    };

    Picker(const QString& label, const QString& toolTip);

    /// The first is current if none has the key `current`.
    void offer(std::vector<Choice> choices, const std::string& current);

signals:
    /// By the user.
    void picked(const std::string& key);

private:
    QComboBox* box_;
    std::vector<Choice> choices_;
};

} // namespace rangelens::ui
