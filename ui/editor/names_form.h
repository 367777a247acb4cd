#pragma once

#include <QScrollArea>

class QFormLayout;
class QLineEdit;
class QToolButton;

namespace rangelens::ui {

class Workspace;

/// A field for each name that the code uses but does not define.
class NamesForm : public QScrollArea {
    Q_OBJECT

public:
    explicit NamesForm(Workspace* workspace);

private:
    struct Row {
        std::string name;
        QLineEdit* field;
        QToolButton* offer;
    };

    void addRow(const std::string& name, const std::string& value);
    void showNames();
    void showOffers();
    void applyValues();
    /// The code that opens the file that `name` seems to stand for. Empty if it suggests none.
    QString offerFor(const std::string& name) const;

    Workspace* workspace_;
    QFormLayout* form_;
    std::vector<Row> rows_;
};

} // namespace rangelens::ui
