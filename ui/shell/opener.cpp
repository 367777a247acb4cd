#include "ui/shell/opener.h"

#include "ui/editor/pipeline_panel.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/shell/session.h"
#include "ui/widgets/commands.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

#include <algorithm>

namespace rangelens::ui {

Opener::Opener(QWidget* window, Workspace* workspace, OpenFiles* files, PipelinePanel* pipeline, Session* session)
    : QObject(window), window_(window), workspace_(workspace), files_(files), pipeline_(pipeline), session_(session) {
    addOpenCommands();
    addBrowseCommands();
    connect(files_, &OpenFiles::allClosed, this, [this] { openSample(builtInSamples().front()); });
    connect(workspace_, &Workspace::opened, this, [this] {
        if (const QString path = fullPathOf(workspace_->inputs().file); !path.isEmpty())
            session_->addRecentFile(path);
    });
}

void Opener::addOpenCommands() {
    addCommand(window_, "File", tr("&Open…"), QKeySequence::Open, [this] { chooseFiles(); });
    addCommand(window_, "File", tr("Open &folder…"), {},
               [this] { choose(tr("Open a folder of images"), Wanted::Folder); });
    addCommand(window_, "File", tr("Open &mask…"), {"Ctrl+Shift+O"}, [this] { chooseMask(); });
    addCommand(window_, "File", tr("Open from the clip&board"), {"Ctrl+Shift+V"},
               [this] { openOffered(QGuiApplication::clipboard()->mimeData()); });
    addSubmenu(window_, "File", tr("Open &recent"), [this](QMenu* menu) { listRecent(menu); });
    addDivider(window_, "File");
}

void Opener::addBrowseCommands() {
    const QList<QAction*> forFilesOnDisk{
        addCommand(window_, "File", tr("&Next in the folder"), {"Alt+Right"}, [this] { files_->moveInFolder(1); }),
        addCommand(window_, "File", tr("Pre&vious in the folder"), {"Alt+Left"}, [this] { files_->moveInFolder(-1); }),
        addCommand(window_, "File", tr("Re&load"), Qt::Key_F5, [this] { workspace_->reload(); })};
    const QList<QAction*> forSeveral{
        addCommand(window_, "File", tr("Next open file"), {"Ctrl+PgDown"}, [this] { files_->showNext(1); }),
        addCommand(window_, "File", tr("Previous open file"), {"Ctrl+PgUp"}, [this] { files_->showNext(-1); })};
    QAction* close = addCommand(window_, "File", tr("&Close file"), {"Ctrl+W"}, [this] { files_->closeCurrent(); });
    addDivider(window_, "File");
    connect(files_, &OpenFiles::changed, this, [=, this] {
        const bool isListed = files_->current() >= 0;
        for (QAction* action : forFilesOnDisk)
            action->setEnabled(!folder().isEmpty());
        for (QAction* action : forSeveral)
            action->setEnabled(files_->entries().size() > (isListed ? 1 : 0));
        close->setEnabled(isListed);
    });
}

QString Opener::folder() const {
    const QString path = fullPathOf(workspace_->inputs().file);
    return path.isEmpty() ? path : QFileInfo(path).absolutePath();
}

void Opener::chooseFiles() {
    choose(tr("Open images or arrays"), Wanted::Files);
}

void Opener::choose(const QString& title, Wanted wanted) {
    askToOpen(window_, title, wanted, folder(), fileFilters(), [this](const QStringList& paths) {
        std::vector<OpenFiles::File> files(paths.size());
        std::ranges::transform(paths, files.begin(), fileAt);
        files_->open(files);
    });
}

void Opener::chooseMask() {
    askToOpen(window_, tr("Open the image's mask"), Wanted::File, folder(), fileFilters(),
              [this](const QStringList& paths) { files_->openMask(fileAt(paths.front())); });
}

void Opener::openOffered(const QMimeData* offer) {
    if (offer != nullptr && offersFiles(*offer))
        files_->open(filesIn(*offer));
    else
        emit files_->noticed(Tone::Neutral, tr("There is no image on the clipboard"),
                             tr("Copy an image or its file first. To paste code, click in the editor."));
}

void Opener::openSample(const Sample& sample, Inputs inputs) {
    emit files_->noticeEnded();
    inputs.file = sampleFile(sample.fileName);
    if (!sample.maskName.isEmpty())
        inputs.mask = sampleFile(sample.maskName);
    pipeline_->suggestCode(sample.code);
    workspace_->open({std::move(inputs), sample.role});
}

void Opener::listSamples(QMenu* menu) {
    for (const Sample& sample : builtInSamples())
        menu->addAction(sample.title, this, [this, &sample] { openSample(sample); });
}

void Opener::listRecent(QMenu* menu) {
    const QStringList paths = session_->recentFiles();
    for (const QString& path : paths)
        menu->addAction(menuTextOfPath(path), this, [this, path] { files_->open({fileAt(path)}); });
    menu->addSeparator();
    menu->addAction(tr("Clear the list"), session_, &Session::clearRecentFiles)->setEnabled(!paths.empty());
}

} // namespace rangelens::ui
