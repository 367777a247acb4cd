#pragma once

#include <QScrollArea>

namespace rangelens {

/// The list of lessons.
class LearnPage : public QScrollArea {
    Q_OBJECT

public:
    LearnPage();

signals:
    void lessonChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void chooseFile();
};

} // namespace rangelens
