#include "ui/main_window.h"

#include "ui/editor/code_editor.h"
#include "ui/editor/pipeline_panel.h"
#include "ui/findings/findings_panel.h"
#include "ui/input_panel.h"
#include "ui/inspect/inspect_page.h"
#include "ui/learn/learn_page.h"
#include "ui/learn/lesson_panel.h"
#include "ui/model/latest_job.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/role_switch.h"
#include "ui/round_trip/round_trip_page.h"
#include "ui/status_bar.h"
#include "ui/top_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picture_view.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QStackedWidget>
#include <QTabBar>

namespace rangelens {

MainWindow::MainWindow(const WindowOptions& options)
    : workspace_(new Workspace(options.program, options.expectations, this)),
      topBar_(new TopBar(new RoleSwitch(workspace_))),
      pipeline_(new PipelinePanel(workspace_)),
      findings_(new FindingsPanel(workspace_, pipeline_->editor())),
      lesson_(new LessonPanel(workspace_, pipeline_->editor())),
      notice_(new Notice("fileNotice")),
      pages_(new QStackedWidget),
      statusBar_(new StatusBar) {
    setWindowIcon(QIcon(":/icons/rangelens.png"));
    setAcceptDrops(true);
    resize(1280, 720);

    auto* content = new QWidget;
    notice_->setContentsMargins(12, 12, 12, 0);
    QBoxLayout* contentColumn = makeColumn(content);
    contentColumn->addWidget(notice_);
    contentColumn->addWidget(pages_, 1);
    auto* side = new QWidget;
    QBoxLayout* sideColumn = makeColumn(side);
    sideColumn->addWidget(lesson_->hiddenInLessons(new InputPanel(workspace_)));
    sideColumn->addWidget(lesson_);
    lesson_->shareColumn(sideColumn, pipeline_);
    sideColumn->addWidget(pipeline_, 1);
    sideColumn->addWidget(lesson_->hiddenInLessons(findings_));
    QBoxLayout* column = makeColumn(this);
    column->addWidget(topBar_);
    column->addWidget(makeSplitter(side, content, side, 390), 1);
    column->addWidget(statusBar_);
    addPages();
    connectParts();
    pipeline_->editor()->setFocus();
    if (options.lesson > 0) {
        const QString path = builtInLessons().value(options.lesson - 1);
        connect(
            workspace_, &Workspace::opened, lesson_, [this, path] { lesson_->start(path); }, Qt::SingleShotConnection);
    }

    if (options.files.empty()) {
        openSample(builtInSamples().front(), options.inputs);
        return;
    }
    std::vector<std::shared_ptr<const InputFile>> files;
    files.reserve(options.files.size());
    for (const std::filesystem::path& path : options.files)
        files.push_back(std::make_shared<const InputFile>(path));
    pipeline_->suggestCode(starterCode());
    openFiles(files, options.inputs, options.role);
}

void MainWindow::addPages() {
    const auto add = [this]<class Page>(Page* page, const QString& title) {
        pages_->addWidget(page);
        topBar_->tabs()->addTab(title);
        connect(page, &Page::stepShown, pipeline_, &PipelinePanel::markStep);
    };
    auto* inspect = new InspectPage(workspace_);
    connect(pipeline_, &PipelinePanel::codeClicked, inspect, &InspectPage::selectStageAt);
    connect(inspect, &InspectPage::highlightEnded, findings_, &FindingsPanel::showNone);
    connect(findings_, &FindingsPanel::findingShown, inspect, [this, inspect](const Finding* finding) {
        inspect->highlight(finding);
        if (finding != nullptr)
            topBar_->tabs()->setCurrentIndex(pages_->indexOf(inspect));
    });
    add(inspect, tr("&Inspect"));
    add(new RoundTripPage(workspace_), tr("&Round trip"));
    auto* learn = new LearnPage;
    pages_->addWidget(learn);
    topBar_->tabs()->addTab(tr("&Learn"));
    connect(learn, &LearnPage::lessonChosen, lesson_, &LessonPanel::start);
    connect(lesson_, &LessonPanel::started, this, [this, inspect] {
        notice_->hide();
        topBar_->tabs()->setCurrentIndex(pages_->indexOf(inspect));
    });
    connect(lesson_, &LessonPanel::failed, this, [this](const QString& message) {
        notice_->announce(Tone::Error, tr("This lesson cannot be shown"), message, tr("Dismiss"));
    });
    connect(topBar_->tabs(), &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
}

void MainWindow::connectParts() {
    connect(topBar_, &TopBar::openClicked, this, [this] {
        chooseFile(tr("Open an image or an array"), [this](auto file) { openFiles({std::move(file)}); });
    });
    connect(topBar_, &TopBar::openMaskClicked, this, [this] {
        chooseFile(tr("Open the image's mask"), [this](auto file) {
            notice_->hide();
            workspace_->setMask(std::move(file));
        });
    });
    connect(topBar_, &TopBar::pasteClicked, this, [this] { openOffered(QGuiApplication::clipboard()->mimeData()); });
    connect(topBar_, &TopBar::sampleChosen, this, [this](const Sample& sample) { openSample(sample); });
    connect(pipeline_->editor(), &CodeEditor::filesOffered, this, &MainWindow::openOffered);
    connect(workspace_, &Workspace::opened, this, &MainWindow::showFileName);
    connect(workspace_, &Workspace::failed, this, [this](const QString& message) {
        notice_->announce(Tone::Error, tr("This file cannot be shown"), message, tr("Dismiss"));
    });
    connect(notice_, &Notice::actionClicked, notice_, &QWidget::hide);
    for (PictureView* view : findChildren<PictureView*>())
        statusBar_->watch(view);
    for (const LatestJob* job : findChildren<LatestJob*>())
        connect(job, &LatestJob::busyChanged, statusBar_, [this] { statusBar_->setBusy(isBusy()); });
}

bool MainWindow::isBusy() const {
    const QList<LatestJob*> jobs = findChildren<LatestJob*>();
    return std::any_of(jobs.begin(), jobs.end(), std::mem_fn(&LatestJob::isBusy));
}

void MainWindow::openFiles(const std::vector<std::shared_ptr<const InputFile>>& files, Inputs inputs,
                           std::optional<Role> role) {
    notice_->hide();
    if (files.size() > 1)
        notice_->announce(Tone::Neutral, tr("Showing the first of %1 files").arg(files.size()),
                          tr("The window shows one file at a time."), tr("Dismiss"));
    inputs.file = files.front();
    workspace_->open(std::move(inputs), role);
}

void MainWindow::openOffered(const QMimeData* offer) {
    if (offer != nullptr && offersFiles(*offer))
        openFiles(filesIn(*offer));
    else
        notice_->announce(Tone::Neutral, tr("There is no image on the clipboard"),
                          tr("Copy an image or its file first. To paste code, click in the editor."), tr("Dismiss"));
}

void MainWindow::openSample(const Sample& sample, Inputs inputs) {
    if (!sample.maskName.isEmpty())
        inputs.mask = sampleFile(sample.maskName);
    pipeline_->suggestCode(sample.code);
    openFiles({sampleFile(sample.fileName)}, std::move(inputs), sample.role);
}

void MainWindow::chooseFile(const QString& title, const std::function<void(std::shared_ptr<const InputFile>)>& open) {
    const auto& current = workspace_->inputs().file;
    auto* dialog = new QFileDialog(this, title);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setNameFilters(fileFilters());
    if (current && !current->path().empty())
        dialog->setDirectory(QFileInfo(current->path()).absolutePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [open](const QString& path) { open(std::make_shared<const InputFile>(pathOf(path))); });
    dialog->open();
}

void MainWindow::showFileName() {
    const QString path = QString::fromStdString(workspace_->inputs().file->name());
    const QString name = QFileInfo(path).fileName();
    topBar_->showFileName(name, path);
    setWindowTitle(name);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Only ever a copy: after a move, the source would delete the file.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(offersFiles(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openOffered(event->mimeData());
}

} // namespace rangelens
