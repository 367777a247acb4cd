#include "ui/main_window.h"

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
#include "ui/shell/commands.h"
#include "ui/shell/exporter.h"
#include "ui/shell/file_bar.h"
#include "ui/shell/help.h"
#include "ui/shell/keyboard.h"
#include "ui/shell/opener.h"
#include "ui/shell/receiver.h"
#include "ui/shell/session.h"
#include "ui/status_bar.h"
#include "ui/top_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picture_view.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QStackedWidget>
#include <QTabBar>

namespace rangelens {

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
    addCommands();
    pipeline_->editor()->setFocus();
    if (options.program.code.empty())
        pipeline_->editor()->setPlainText(session_->savedCode());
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
        findChild<DatasetPage*>()->suggest(first.filePath(), options.role);
    std::vector<std::shared_ptr<const InputFile>> files;
    files.reserve(options.files.size());
    for (const std::filesystem::path& path : options.files)
        files.push_back(std::make_shared<const InputFile>(path));
    pipeline_->suggestCode(starterCode());
    files_->open(files, {options.inputs, options.role});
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
    add(new ComparePage(workspace_), tr("&Compare"));
    add(new RoundTripPage(workspace_), tr("&Round trip"));
    addDatasetPage(inspect);
    auto* learn = new LearnPage;
    pages_->addWidget(learn);
    topBar_->tabs()->addTab(tr("&Learn"));
    connect(learn, &LearnPage::lessonChosen, lesson_, &LessonPanel::start);
    connect(lesson_, &LessonPanel::started, this, [this, inspect] {
        notice_->hide();
        topBar_->tabs()->setCurrentIndex(pages_->indexOf(inspect));
    });
    connect(lesson_, &LessonPanel::failed, this,
            [this](const QString& message) { announce(Tone::Error, tr("This lesson cannot be shown"), message); });
    connect(topBar_->tabs(), &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
}

void MainWindow::addDatasetPage(InspectPage* inspect) {
    auto* dataset = new DatasetPage(workspace_);
    pages_->addWidget(dataset);
    topBar_->tabs()->addTab(tr("&Dataset"));
    connect(dataset, &DatasetPage::sampleChosen, this, [this, inspect](const Inputs& inputs, int stage) {
        files_->open({inputs.file}, {inputs, inputs.role});
        topBar_->tabs()->setCurrentIndex(pages_->indexOf(inspect));
        const auto showStage = [this, inspect, stage, file = inputs.file] {
            if (stage >= 0 && stage < workspace_->snapshot().codeStageCount() && workspace_->inputs().file == file)
                inspect->findChild<StageStrip*>()->choose(stage);
        };
        connect(workspace_, &Workspace::inspected, inspect, showStage, Qt::SingleShotConnection);
    });
}

void MainWindow::connectParts() {
    connect(pipeline_->editor(), &CodeEditor::filesOffered, opener_, &Opener::openOffered);
    connect(pipeline_->editor(), &CodeEditor::textChanged, session_, &Session::saveSoon);
    connect(files_, &OpenFiles::noticed, this, &MainWindow::announce);
    connect(files_, &OpenFiles::noticeEnded, notice_, &QWidget::hide);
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

void MainWindow::addCommands() {
    CodeEditor* editor = pipeline_->editor();
    auto* inspect = findChild<InspectPage*>();
    auto* exporter = new Exporter(this, workspace_, files_, inspect, [this] { return ownCode(); });
    connect(exporter, &Exporter::noticed, this, &MainWindow::announce);
    connect(exporter, &Exporter::programRead, this, [this, editor](const QString& code) {
        notice_->hide();
        lesson_->leave();
        editor->rewrite(code);
    });
    addCommand(this, "File", tr("&Quit"), {"Ctrl+Q"}, [this] { close(); });
    addEditCommands(this, editor);
    addCommand(this, "Edit", tr("&Paste"), QKeySequence::Paste, [this, editor] {
        if (editor->hasFocus())
            editor->paste();
        else
            opener_->openOffered(QGuiApplication::clipboard()->mimeData());
    });
    addDivider(this, "Edit");
    addMoveCommands(this, topBar_->tabs(), inspect->findChild<StageStrip*>());
    addCommand(this, "View", tr("Switch between light and &dark"), {"Ctrl+Shift+D"}, switchTheme);
    addDivider(this, "View");
    addHelpCommands(this);
}

void MainWindow::announce(Tone tone, const QString& title, const QString& message) {
    notice_->announce(tone, title, message, tr("Dismiss"));
    // Good news leaves by itself.
    if (tone == Tone::Good)
        QTimer::singleShot(6000, this, [this, title] {
            if (notice_->title() == title)
                notice_->hide();
        });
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

} // namespace rangelens
