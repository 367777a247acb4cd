#pragma once

#include "ui/widgets/theme.h"

#include <QObject>

#include <functional>

namespace rangelens::ui {

class InspectPage;
class OpenFiles;
class Workspace;
struct InspectedStage;

/// The program as a file, a stage as a file, and the report.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// `ownCode` is what Save writes. The stage is the one selected in `inspectPage`.
    Exporter(QWidget* window, Workspace* workspace, const OpenFiles* files, const InspectPage* inspectPage,
             std::function<QString()> ownCode);

signals:
    void programRead(const QString& code);
    void programSaved(const QString& code);
    void busyChanged();
    void noticed(rangelens::ui::Tone tone, const QString& title, const QString& message);

private:
    /// Runs `work` off the GUI thread, and gives `done` its text. A failure is noticed under `failure`.
    void inBackground(const QString& failure, const std::function<QString()>& work,
                      const std::function<void(const QString&)>& done);
    /// False, with a notice, for an input.
    bool mayWrite(const QString& path);
    void noteSaved(const QString& path, const QString& message);
    /// `work` says what it wrote.
    void write(const QString& path, const std::function<QString()>& work);
    void openProgram(const QString& path);
    void saveProgram(const QString& path);
    void saveProgramAs();
    /// Null, with a notice, if there is none to export.
    const InspectedStage* selectedStage();
    QString suggestedName(const QString& ending) const;
    void exportArray();
    void exportPicture();
    void copyReport();

    QWidget* window_;
    Workspace* workspace_;
    const OpenFiles* files_;
    const InspectPage* inspectPage_;
    std::function<QString()> ownCode_;
    QString programPath_;
};

} // namespace rangelens::ui
