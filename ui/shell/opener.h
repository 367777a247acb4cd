#pragma once

#include "ui/shell/open_files.h"
#include "ui/widgets/dialogs.h"

class QMenu;
class QMimeData;

namespace rangelens::ui {

class PipelinePanel;
class Session;
struct Sample;

/// Every way to open an image, and the commands for them.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(QWidget* window, Workspace* workspace, OpenFiles* files, PipelinePanel* pipeline, Session* session);

    void chooseFiles();
    void openOffered(const QMimeData* offer);
    void openSample(const Sample& sample, Inputs inputs = {});
    void listSamples(QMenu* menu);

private:
    void addOpenCommands();
    void addBrowseCommands();
    void choose(const QString& title, Wanted wanted);
    void chooseMask();
    void listRecent(QMenu* menu);
    QString folder() const;

    QWidget* window_;
    Workspace* workspace_;
    OpenFiles* files_;
    PipelinePanel* pipeline_;
    Session* session_;
};

} // namespace rangelens::ui
