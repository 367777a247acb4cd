#pragma once

#include "core/array/limits.h"
#include "ui/launch.h"

#include <QWidget>

class QStackedWidget;

namespace rangelens::ui {

class DatasetPage;
class FindingsPanel;
class InspectPage;
class LessonPanel;
class Notice;
class OpenFiles;
class Opener;
class PipelinePanel;
class Session;
class StatusBar;
class TopBar;
class Workspace;
enum class Tone : std::uint8_t;

/// Puts the bars, the editor and the pages together, and takes in files.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(const WindowOptions& options);

    /// Whether any result is still on its way.
    bool isBusy() const;
    const Workspace& workspace() const { return *workspace_; }

protected:
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void addPage(QWidget* page, const QString& title);
    void showInspectPage();
    void inspectSample(const Inputs& inputs, int stage);
    void connectParts();
    void warnOfUnkeptCode(const QString& cause, bool isClosing);
    void addCommands();
    void openFirst(const WindowOptions& options);
    void announce(Tone tone, const QString& title, const QString& message);
    /// What the editor holds, unless a lesson has borrowed it.
    QString ownCode() const;

    /// Painting needs little memory, and must go on after a program has used it all up.
    Overdraft overdraft_;
    Workspace* workspace_;
    Session* session_;
    OpenFiles* files_;
    PipelinePanel* pipeline_;
    Opener* opener_;
    TopBar* topBar_;
    FindingsPanel* findings_;
    LessonPanel* lesson_;
    Notice* notice_;
    Notice* sessionNotice_;
    InspectPage* inspect_ = nullptr;
    DatasetPage* dataset_ = nullptr;
    QStackedWidget* pages_;
    StatusBar* statusBar_;
};

} // namespace rangelens::ui
