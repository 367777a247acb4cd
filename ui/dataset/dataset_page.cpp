#include "ui/dataset/dataset_page.h"

#include "core/report/audit_reports.h"
#include "ui/dataset/audit_runner.h"
#include "ui/dataset/census_panel.h"
#include "ui/dataset/invitation.h"
#include "ui/dataset/sample_model.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/severity.h"

#include <fmt/core.h>

#include <QEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QProgressBar>
#include <QScrollBar>

#include <algorithm>

namespace rangelens::ui {
namespace {

QLineEdit* makeDatasetField(const QString& name, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    return field;
}

QListView* makeSampleGrid(SampleModel* samples) {
    auto* grid = new QListView;
    grid->setObjectName("samples");
    grid->setAccessibleName(DatasetPage::tr("Files"));
    grid->setModel(samples);
    grid->setViewMode(QListView::IconMode);
    grid->setMovement(QListView::Static);
    grid->setResizeMode(QListView::Adjust);
    grid->setLayoutMode(QListView::Batched);
    grid->setBatchSize(2000);
    grid->setUniformItemSizes(true);
    grid->setIconSize(SampleModel::thumbnailSize);
    grid->setTextElideMode(Qt::ElideLeft);
    grid->setFont(interfaceFont(11));
    grid->setFrameShape(QFrame::NoFrame);
    QObject::connect(samples, &SampleModel::thumbnailArrived, grid->viewport(), qOverload<>(&QWidget::update));
    QObject::connect(grid->verticalScrollBar(), &QScrollBar::valueChanged, samples, [grid, samples] {
        samples->dropRequests();
        grid->viewport()->update();
    });
    return grid;
}

/// The same from one report to the next, though their order changes as results arrive.
std::string keyOfFinding(const AuditFinding& group) {
    return fmt::format("{} {} {}", group.finding.id, group.places.front().sample, group.finding.span.end);
}

/// "`values-wrapped` in 1 file  ·  `odd-one-out` in 2 files". Findings with one id count together.
QString alarmsOf(const Audit& audit) {
    std::vector<AuditFinding> merged;
    for (const AuditFinding& group : audit.findings) {
        const auto isNamesake = [&](const AuditFinding& other) { return other.finding.id == group.finding.id; };
        if (!group.finding.isAlarm())
            continue;
        if (const auto known = std::ranges::find_if(merged, isNamesake); known == merged.end())
            merged.push_back(group);
        else
            known->places.append_range(group.places);
    }
    constexpr std::size_t mostNamed = 6;
    QStringList parts;
    for (AuditFinding& group : std::span(merged).first(std::min(merged.size(), mostNamed))) {
        std::ranges::sort(group.places, {}, &AuditFinding::Place::sample);
        group.places.erase(std::ranges::unique(group.places, {}, &AuditFinding::Place::sample).begin(),
                           group.places.end());
        parts << QString::fromStdString('`' + group.finding.id + "` in " + reachOf(audit, group));
    }
    return parts.join("  ·  ");
}

/// "warning: odd-one-out, in 3 files: 008.png, …". The first file tells findings with one id apart.
QString choiceTextOf(const Audit& audit, const AuditFinding& group) {
    return QString::fromStdString(fmt::format("{}: {}, in {}: {}{}", nameOf(group.finding.severity), group.finding.id,
                                              reachOf(audit, group), audit.fileAt(group, group.places.front()),
                                              group.places.size() > 1 ? ", …" : ""));
}

Tone toneOfAudit(const Audit& audit) {
    const Severity gravest = audit.findings.empty() ? Severity::Info : audit.findings.front().finding.severity;
    if (gravest == Severity::Info)
        return audit.isComplete() && audit.unchecked.empty() ? Tone::Good : Tone::Neutral;
    return toneOf(gravest);
}

} // namespace

DatasetPage::DatasetPage(Workspace* workspace)
    : workspace_(workspace),
      runner_(new AuditRunner(this)),
      folder_(makeDatasetField(tr("Images"), tr("A folder of images or masks"))),
      maskFolder_(makeDatasetField(tr("Masks"), tr("Optional: the folder of their masks"))),
      run_(makeButton(tr("Run audit"), tr("Check every file"), {}, "primary")),
      progress_(new QProgressBar),
      summary_(new ToneLine("auditSummary")),
      notice_(new Notice("auditNotice")),
      invitation_(makeAuditInvitation([this] { chooseFolder(folder_, [this] { runOrCancel(); }); })),
      finding_(new Picker(tr("Show"), tr("Show only the files that have one finding"))),
      filter_(makeDatasetField(tr("Filter by name"), tr("Filter by name"))),
      message_(makeProse({})),
      samples_(new SampleModel(this)),
      grid_(makeSampleGrid(samples_)),
      census_(new CensusPanel) {
    progress_->setTextVisible(false);
    progress_->setFixedHeight(4);
    QBoxLayout* column = makeColumn(this, {12, 12, 12, 0}, 8);
    column->addWidget(makeFolders());
    column->addWidget(progress_);
    column->addWidget(summary_);
    column->addWidget(notice_);
    column->addWidget(invitation_, 1);
    results_ = makeResults();
    column->addWidget(results_, 1);
    column->addStretch();
    results_->hide();
    showState();

    connect(run_, &QToolButton::clicked, this, &DatasetPage::runOrCancel);
    connect(runner_, &AuditRunner::reported, this, &DatasetPage::showAudit);
    connect(runner_, &AuditRunner::ended, this, &DatasetPage::showState);
    connect(runner_, &AuditRunner::filesChanged, this, &DatasetPage::showState);
    connect(workspace_, &Workspace::replaced, this, &DatasetPage::checkFilesIfShown);
    connect(workspace_, &Workspace::reloadFailed, this, &DatasetPage::checkFilesIfShown);
    connect(runner_, &AuditRunner::failed, this,
            [this](const QString& message) { notice_->announce(Tone::Error, tr("The audit cannot run"), message); });
    connect(workspace_, &Workspace::programChanged, this, &DatasetPage::showState);
    connect(workspace_, &Workspace::inspected, this, &DatasetPage::showState);
    connect(finding_, &Picker::picked, this, [this](const std::string& key) {
        chosenFinding_ = key;
        showFiltered();
    });
    connect(filter_, &QLineEdit::textChanged, this, &DatasetPage::showFiltered);
    connect(grid_, &QListView::clicked, this, &DatasetPage::chooseSample);
    connect(grid_, &QListView::activated, this, &DatasetPage::chooseSample);
}

QWidget* DatasetPage::makeFolders() {
    auto* card = new QFrame;
    card->setObjectName("card");
    QBoxLayout* row = makeRow(card, {12, 8, 12, 8}, 6);
    for (QLineEdit* field : {folder_, maskFolder_}) {
        QToolButton* choose = makeButton(tr("Choose…"), tr("Choose the folder"), {}, "outlined");
        connect(choose, &QToolButton::clicked, this, [this, field] { chooseFolder(field, [] {}); });
        connect(field, &QLineEdit::textChanged, this, &DatasetPage::showState);
        connect(field, &QLineEdit::returnPressed, run_, &QToolButton::click);
        row->addWidget(makeLabel(field->accessibleName(), "muted"));
        row->addWidget(field, 1);
        row->addWidget(choose);
        row->addSpacing(10);
    }
    row->addWidget(run_);
    return card;
}

QWidget* DatasetPage::makeResults() {
    message_->setObjectName("auditMessage");
    finding_->layout()->setContentsMargins(3, 0, 0, 0);
    filter_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QBoxLayout* filters = makeRow(nullptr, {}, 8);
    filters->addWidget(finding_, 2);
    filters->addWidget(filter_, 1);
    auto* files = new QWidget;
    QBoxLayout* column = makeColumn(files, {0, 0, 10, 0}, 8);
    column->addLayout(filters);
    column->addWidget(message_);
    column->addWidget(grid_, 1);
    return makeSplitter(files, census_, census_, 260);
}

void DatasetPage::chooseFolder(QLineEdit* field, const std::function<void()>& then) {
    askToOpen(window(), field->placeholderText(), Wanted::Folder, field->text(), {}, [=](const QStringList& paths) {
        field->setText(paths.front());
        then();
    });
}

/// A dataset has too many files to watch, so they are checked when the user comes back to it.
bool DatasetPage::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::WindowActivate)
        checkFilesIfShown();
    return QWidget::event(event);
}

void DatasetPage::checkFilesIfShown() {
    if (isVisible())
        runner_->checkFiles();
}

void DatasetPage::suggest(const QString& folder, std::optional<Role> role) {
    folder_->setText(folder);
    role_ = role;
}

void DatasetPage::runOrCancel() {
    if (runner_->isRunning())
        return runner_->cancel();
    if (folder_->text().isEmpty())
        return notice_->announce(Tone::Neutral, tr("Choose a folder first"),
                                 tr("The audit searches it with all its subfolders."));
    notice_->hide();
    results_->hide();
    audit_.reset();
    chosenFinding_.clear();
    request_ = {programToAudit(), workspace_->expectations(), role_};
    auditedFolders_ = {folder_->text(), maskFolder_->text()};
    emit folderOpened(pathOf(folder_->text()));
    emit folderOpened(pathOf(maskFolder_->text()));
    progress_->setRange(0, 0);
    runner_->start(pathOf(folder_->text()), pathOf(maskFolder_->text()), request_);
    showState();
}

Program DatasetPage::programToAudit() const {
    Program program = workspace_->programOnShow();
    if (program.seed == sampleSeed_)
        program.seed = request_.program.seed;
    return program;
}

QString DatasetPage::changeSinceAudit() const {
    const Program program = programToAudit();
    if (program.code != request_.program.code)
        return tr("The code has");
    const auto choices = [](const Program& run, const Expectations& expected) {
        return std::tie(run.settings, run.result, run.seed, expected.classes, expected.ignoreIndex);
    };
    if (choices(program, workspace_->expectations()) != choices(request_.program, request_.expectations))
        return tr("The settings have");
    if (auditedFolders_ != QStringList{folder_->text(), maskFolder_->text()})
        return tr("The folder has");
    return runner_->haveFilesChanged() ? tr("The files have") : QString();
}

void DatasetPage::showState() {
    const bool isRunning = runner_->isRunning();
    run_->setText(isRunning ? tr("Cancel") : tr("Run audit"));
    progress_->setVisible(isRunning);
    summary_->setVisible(isRunning || audit_);
    invitation_->setVisible(!isRunning && !audit_);
    invitation_->findChild<QLabel*>("auditScope")
        ->setText(workspace_->snapshot().isRecorded()
                      ? tr("A recording cannot run on other files, so the audit checks them as they are stored.")
                      : tr("The code on the left runs on every file of a folder and its subfolders."));
    if (!audit_) {
        summary_->state(Tone::Neutral, tr("Looking for files…"));
    } else if (!isRunning) {
        const QString change = changeSinceAudit();
        summary_->state(change.isEmpty() ? toneOfAudit(*audit_) : Tone::Neutral,
                        QString::fromStdString(summaryOf(*audit_)) + (audit_->isComplete() ? "" : tr(". Cancelled")) +
                            (change.isEmpty() ? "." : tr(". %1 changed since; run it again.").arg(change)));
    }
}

void DatasetPage::showAudit(std::shared_ptr<const Audit> audit, const QString& progress) {
    audit_ = std::move(audit);
    progress_->setRange(0, static_cast<int>(audit_->dataset->samples.size()));
    progress_->setValue(static_cast<int>(audit_->records.size()));
    summary_->state(toneOfAudit(*audit_), QString::fromStdString(summaryOf(*audit_)) + ". " + progress);
    std::vector<Picker::Choice> choices = {{tr("All files"), ""}};
    for (const AuditFinding& group : audit_->findings)
        choices.push_back({choiceTextOf(*audit_, group), keyOfFinding(group)});
    finding_->offer(std::move(choices), chosenFinding_);
    census_->showAudit(*audit_);
    results_->show();
    showFiltered();
}

void DatasetPage::showFiltered() {
    const auto chosen = std::ranges::find_if(
        audit_->findings, [&](const AuditFinding& other) { return keyOfFinding(other) == chosenFinding_; });
    const AuditFinding* group = chosen == audit_->findings.end() ? nullptr : &*chosen;
    QString message = group != nullptr
                          ? QString::fromStdString(group->finding.message) + tr(" Click a file to inspect it.")
                          : alarmsOf(*audit_);
    if (group == nullptr)
        for (const Unchecked& gap : audit_->unchecked)
            message += (message.isEmpty() ? "" : " ") + QString::fromStdString(gap.why);
    setProse(message_, message);
    message_->setVisible(!message.isEmpty());
    samples_->show(audit_, group, filter_->text());
}

void DatasetPage::chooseSample(const QModelIndex& index) {
    const AuditFinding::Place place = samples_->placeAt(index.row());
    const std::uint64_t seed = request_.program.seed;
    sampleSeed_ = audit_->isRandom ? std::max(place.seed, seed + place.sample) : seed;
    workspace_->setSeed(*sampleSeed_);
    emit sampleChosen(inputsOf(*audit_->dataset, place.sample, audit_->role), place.stage);
}

} // namespace rangelens::ui
