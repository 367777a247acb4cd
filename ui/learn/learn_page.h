#pragma once

#include <QScrollArea>

#include <optional>

namespace rangelens::ui {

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
    void listLessons();
    void chooseFile();

    std::optional<QStringList> ticked_;
};

} // namespace rangelens::ui
