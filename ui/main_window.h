#pragma once

#include "ui/launch.h"

#include <QWidget>

#include <functional>

class QMimeData;
class QStackedWidget;

namespace rangelens {

class FindingsPanel;
class LessonPanel;
class Notice;
class PipelinePanel;
class StatusBar;
class TopBar;
class Workspace;
struct Sample;

/// Puts the bars, the editor and the pages together, and takes in files.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(const WindowOptions& options);

    /// Whether any result is still on its way.
    bool isBusy() const;
    const Workspace& workspace() const { return *workspace_; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void connectParts();
    void openFiles(const std::vector<std::shared_ptr<const InputFile>>& files, Inputs inputs = {},
                   std::optional<Role> role = {});
    void openOffered(const QMimeData* offer);
    void openSample(const Sample& sample, Inputs inputs = {});
    void chooseFile(const QString& title, const std::function<void(std::shared_ptr<const InputFile>)>& open);
    void showFileName();

    Workspace* workspace_;
    TopBar* topBar_;
    PipelinePanel* pipeline_;
    FindingsPanel* findings_;
    LessonPanel* lesson_;
    Notice* notice_;
    QStackedWidget* pages_;
    StatusBar* statusBar_;
};

} // namespace rangelens
