#include "ui/main_window.h"

#include "core/array/error.h"
#include "ui/compare/compare_page.h"
#include "ui/dataset/dataset_page.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/pipeline_panel.h"
#include "ui/findings/findings_panel.h"
#include "ui/input_panel.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/stage_strip.h"
#include "ui/learn/learn_page.h"
#include "ui/learn/lesson_panel.h"
#include "ui/model/latest_job.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/role_switch.h"
#include "ui/round_trip/round_trip_page.h"
#include "ui/shell/exporter.h"
#include "ui/shell/file_bar.h"
#include "ui/shell/help.h"
#include "ui/shell/keyboard.h"
#include "ui/shell/opener.h"
#include "ui/shell/receiver.h"
#include "ui/shell/session.h"
#include "ui/status_bar.h"
#include "ui/top_bar.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picture_view.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>

namespace rangelens::ui {

MainWindow::MainWindow(const WindowOptions& options)
    : workspace_(new Workspace(options.program, options.expectations, this)),
      session_(new Session(QFileInfo(options.session).filePath(), this)),
      files_(new OpenFiles(workspace_)),
      pipeline_(new PipelinePanel(workspace_)),
      opener_(new Opener(this, workspace_, files_, pipeline_, session_)),
      topBar_(new TopBar(this, opener_, new FileBar(workspace_, files_), new RoleSwitch(workspace_))),
      findings_(new FindingsPanel(workspace_, pipeline_->editor())),
      lesson_(new LessonPanel(workspace_, pipeline_->editor())),
      notice_(new Notice("fileNotice")),
      sessionNotice_(new Notice("sessionNotice")),
      pages_(new QStackedWidget),
      statusBar_(new StatusBar) {
    setWindowIcon(QIcon(":/icons/rangelens.png"));
    setAcceptDrops(true);
    resize(1280, 720);

    auto* content = new QWidget;
    QBoxLayout* contentColumn = makeColumn(content);
    for (Notice* notice : {sessionNotice_, notice_}) {
        notice->setContentsMargins(12, 12, 12, 0);
        contentColumn->addWidget(notice);
        connect(notice, &Notice::actionClicked, notice, &QWidget::hide);
    }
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
    addCommands();
    pipeline_->editor()->setFocus();
    if (options.program.code.empty())
        pipeline_->editor()->reset(session_->savedCode());
    openFirst(options);
    if (!options.socketPath.empty()) {
        auto* receiver = new Receiver(files_, options.socketPath, options.socket, this);
        connect(qApp, &QGuiApplication::applicationStateChanged, receiver, [receiver](Qt::ApplicationState state) {
            if (state == Qt::ApplicationActive)
                receiver->listen();
        });
    }
    session_->follow([this] { return isSuggestedCode(ownCode()) ? QString() : ownCode(); });
}

void MainWindow::openFirst(const WindowOptions& options) {
    if (options.lesson > 0) {
        const QString path = builtInLessons().value(options.lesson - 1);
        connect(
            workspace_, &Workspace::opened, lesson_, [this, path] { lesson_->start(path); }, Qt::SingleShotConnection);
    }

    if (options.files.empty()) {
        opener_->openSample(builtInSamples().front(), options.inputs);
        return;
    }
    if (const QFileInfo first(options.files.front()); first.isDir())
        dataset_->suggest(first.filePath(), options.role);
    std::vector<std::shared_ptr<const InputFile>> files;
    files.reserve(options.files.size());
    for (const std::filesystem::path& path : options.files)
        files.push_back(std::make_shared<const InputFile>(path));
    pipeline_->suggestCode(starterCode());
    files_->open(files, {options.inputs, options.role});
}

void MainWindow::addPage(QWidget* page, const QString& title) {
    pages_->addWidget(page);
    topBar_->tabs()->addTab(title);
}

void MainWindow::showInspectPage() {
    topBar_->tabs()->setCurrentIndex(pages_->indexOf(inspect_));
}

void MainWindow::addPages() {
    const auto addWithSteps = [this]<class Page>(Page* page, const QString& title) {
        addPage(page, title);
        connect(page, &Page::stepShown, pipeline_, &PipelinePanel::markStep);
    };
    inspect_ = new InspectPage(workspace_);
    addWithSteps(inspect_, tr("&Inspect"));
    addWithSteps(new ComparePage(workspace_), tr("&Compare"));
    addWithSteps(new RoundTripPage(workspace_), tr("&Round trip"));
    dataset_ = new DatasetPage(workspace_);
    addPage(dataset_, tr("&Dataset"));
    auto* learn = new LearnPage;
    addPage(learn, tr("&Learn"));

    connect(topBar_->tabs(), &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    connect(pipeline_, &PipelinePanel::codeClicked, inspect_, &InspectPage::selectStageAt);
    connect(inspect_, &InspectPage::highlightEnded, findings_, &FindingsPanel::showNone);
    connect(findings_, &FindingsPanel::findingShown, this, [this](const Finding* finding) {
        inspect_->highlight(finding);
        if (finding != nullptr)
            showInspectPage();
    });
    connect(dataset_, &DatasetPage::folderOpened, files_, &OpenFiles::protect);
    connect(dataset_, &DatasetPage::sampleChosen, this, &MainWindow::inspectSample);
    connect(learn, &LearnPage::lessonChosen, lesson_, &LessonPanel::start);
    connect(lesson_, &LessonPanel::started, notice_, &QWidget::hide);
    connect(lesson_, &LessonPanel::started, this, &MainWindow::showInspectPage);
    connect(lesson_, &LessonPanel::failed, this,
            [this](const QString& message) { announce(Tone::Error, tr("This lesson cannot be shown"), message); });
}

void MainWindow::inspectSample(const Inputs& inputs, int stage) {
    files_->open({inputs.file}, {inputs, inputs.role});
    showInspectPage();
    const auto showStage = [this, stage, file = inputs.file] {
        if (workspace_->inputs().file == file)
            inspect_->strip()->choose(stage);
    };
    connect(workspace_, &Workspace::inspected, this, showStage, Qt::SingleShotConnection);
}

void MainWindow::connectParts() {
    connect(pipeline_->editor(), &CodeEditor::filesOffered, opener_, &Opener::openOffered);
    connect(pipeline_->editor(), &CodeEditor::textChanged, session_, &Session::saveSoon);
    connect(files_, &OpenFiles::noticed, this, &MainWindow::announce);
    connect(files_, &OpenFiles::noticeEnded, notice_, &QWidget::hide);
    connect(session_, &Session::codeNotKept, this, &MainWindow::warnOfUnkeptCode);
    connect(session_, &Session::codeKept, sessionNotice_, &QWidget::hide);
    for (PictureView* view : findChildren<PictureView*>())
        statusBar_->watch(view);
    for (const LatestJob* job : findChildren<LatestJob*>())
        connect(job, &LatestJob::busyChanged, statusBar_, [this] { statusBar_->setBusy(isBusy()); });
}

bool MainWindow::isBusy() const {
    const QList<LatestJob*> jobs = findChildren<LatestJob*>();
    return std::ranges::any_of(jobs, std::mem_fn(&LatestJob::isBusy));
}

void MainWindow::addCommands() {
    CodeEditor* editor = pipeline_->editor();
    auto* exporter = new Exporter(this, workspace_, files_, inspect_, [this] { return ownCode(); });
    connect(exporter, &Exporter::noticed, this, &MainWindow::announce);
    connect(exporter, &Exporter::busyChanged, statusBar_, [this] { statusBar_->setBusy(isBusy()); });
    connect(exporter, &Exporter::programSaved, session_, &Session::noteSavedElsewhere);
    const auto showProgram = [this, editor](const QString& code) {
        notice_->hide();
        lesson_->leave();
        editor->rewrite(code);
    };
    connect(exporter, &Exporter::programRead, this, showProgram);
    connect(session_, &Session::earlierCodeChosen, this, showProgram);
    addSubmenu(this, "Pipeline", tr("&Earlier code"), [this](QMenu* menu) { session_->listEarlierCode(menu); });
    addCommand(this, "File", tr("&Quit"), {"Ctrl+Q"}, [this] { close(); });
    addEditCommands(this, editor);
    addCommand(this, "Edit", tr("&Paste"), QKeySequence::Paste, [this, editor] {
        if (editor->hasFocus())
            editor->paste();
        else
            opener_->openOffered(QGuiApplication::clipboard()->mimeData());
    });
    addDivider(this, "Edit");
    addMoveCommands(this, topBar_->tabs(), inspect_->strip());
    addCommand(this, "View", tr("Switch between light and &dark"), {"Ctrl+Shift+D"}, [this] {
        try {
            switchTheme();
        } catch (const FileError& error) {
            announce(Tone::Warning, tr("The theme is not kept for next time"), QString::fromUtf8(error.what()));
        }
    });
    addDivider(this, "View");
    addHelpCommands(this);
}

void MainWindow::announce(Tone tone, const QString& title, const QString& message) {
    notice_->announce(tone, title, message, tr("Dismiss"));
    // A notice of success hides after a while.
    if (tone == Tone::Good)
        QTimer::singleShot(6000, this, [this, title] {
            if (notice_->title() == title)
                notice_->hide();
        });
}

void MainWindow::warnOfUnkeptCode(const QString& cause, bool isClosing) {
    const QString advice = tr("%1. Save it elsewhere with Pipeline > Save program as, or copy it.").arg(cause);
    sessionNotice_->announce(isClosing ? Tone::Error : Tone::Warning, tr("Your code is not kept for next time"),
                             isClosing ? advice + tr(" Close the window again to quit without it.") : advice,
                             tr("Dismiss"));
}

QString MainWindow::ownCode() const {
    return lesson_->ownCode().value_or(pipeline_->editor()->toPlainText());
}

bool MainWindow::focusNextPrevChild(bool next) {
    orderTabStops(this);
    return QWidget::focusNextPrevChild(next);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Only ever a copy: after a move, the source would delete the file.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(offersFiles(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    opener_->openOffered(event->mimeData());
}

} // namespace rangelens::ui
