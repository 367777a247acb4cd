#include "ui/shell/exporter.h"

#include "core/array/error.h"
#include "core/io/arrays/npy_writer.h"
#include "core/io/files.h"
#include "core/report/markdown.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/stage_strip.h"
#include "ui/model/latest_job.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/shell/open_files.h"
#include "ui/shell/stage_png.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/picture_view.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QStringDecoder>

namespace rangelens::ui {
namespace {

QString readProgram(const QString& path) {
    QStringDecoder decoder(QStringDecoder::Utf8);
    QString code = decoder(QByteArray::fromStdString(readText(pathOf(path))));
    if (decoder.hasError())
        throw FileError("{}: it is not text in UTF-8", path.toStdString());
    return code.replace("\r\n", "\n");
}

} // namespace

Exporter::Exporter(QWidget* window, Workspace* workspace, const OpenFiles* files, const InspectPage* inspectPage,
                   std::function<QString()> ownCode)
    : QObject(window),
      window_(window),
      workspace_(workspace),
      files_(files),
      inspectPage_(inspectPage),
      ownCode_(std::move(ownCode)) {
    addCommand(window, "Pipeline", tr("&Open program…"), {"Ctrl+Alt+O"}, [this] {
        askToOpen(window_, tr("Open a program"), Wanted::File, {}, {tr("Python (*.py *.PY)"), tr("All files (*)")},
                  [this](const QStringList& paths) { openProgram(paths.front()); });
    });
    addCommand(window, "Pipeline", tr("&Save program"), QKeySequence::Save,
               [this] { programPath_.isEmpty() ? saveProgramAs() : saveProgram(programPath_); });
    addCommand(window, "Pipeline", tr("Save program &as…"), {"Ctrl+Shift+S"}, [this] { saveProgramAs(); });
    addDivider(window, "Pipeline");
    addCommand(window, "File", tr("&Export stage as .npy…"), {"Ctrl+Alt+E"}, [this] { exportArray(); });
    addCommand(window, "File", tr("Export stage as &PNG…"), {"Ctrl+Shift+E"}, [this] { exportPicture(); });
    addCommand(window, "File", tr("Copy report as Mark&down"), {"Ctrl+Shift+C"}, [this] { copyReport(); });
    addDivider(window, "File");
}

void Exporter::inBackground(const QString& failure, const std::function<QString()>& work,
                            const std::function<void(const QString&)>& done) {
    // A job of its own, since a later write must not take the place of an earlier one.
    auto* job = new LatestJob(this);
    connect(job, &LatestJob::failed, this,
            [this, failure](const QString& message) { emit noticed(Tone::Error, failure, message); });
    connect(job, &LatestJob::busyChanged, this, &Exporter::busyChanged);
    job->submit([work](const std::stop_token& /*stop*/) { return work(); }, done);
    connect(job, &LatestJob::busyChanged, job, &QObject::deleteLater);
}

bool Exporter::mayWrite(const QString& path) {
    if (!files_->isInput(pathOf(path)))
        return true;
    emit noticed(Tone::Error, tr("Nothing was written"),
                 tr("%1 is an image or a mask that you opened. Choose another name.").arg(QFileInfo(path).fileName()));
    return false;
}

void Exporter::noteSaved(const QString& path, const QString& message) {
    emit noticed(Tone::Good, tr("Saved %1").arg(QFileInfo(path).fileName()), message);
}

void Exporter::write(const QString& path, const std::function<QString()>& work) {
    if (mayWrite(path))
        inBackground(tr("Nothing was written"), work, [this, path](const QString& what) { noteSaved(path, what); });
}

void Exporter::openProgram(const QString& path) {
    inBackground(
        tr("This program cannot be opened"), [path] { return readProgram(path); },
        [this, path](const QString& code) {
            programPath_ = path;
            emit programRead(code);
        });
}

/// Not in the background, where an earlier save could end after a later one, or fail once the window has closed.
void Exporter::saveProgram(const QString& path) {
    if (!mayWrite(path))
        return;
    try {
        const std::string code = ownCode_().toStdString();
        writeAtomically(pathOf(path), std::as_bytes(std::span(code)));
        programPath_ = path;
        emit programSaved(ownCode_());
        noteSaved(path, path);
    } catch (const FileError& error) {
        emit noticed(Tone::Error, tr("Nothing was written"), QString::fromUtf8(error.what()));
    }
}

void Exporter::saveProgramAs() {
    askToSave(window_, tr("Save the program"), programPath_.isEmpty() ? "pipeline.py" : programPath_,
              [this](const QString& path) { saveProgram(path); });
}

const InspectedStage* Exporter::selectedStage() {
    const int index = inspectPage_->strip()->selected();
    if (index >= 0 && !workspace_->snapshot().stages[index].isStale)
        return &workspace_->snapshot().stages[index];
    emit noticed(Tone::Neutral, tr("There is no stage to export"), tr("Select a stage that the code reaches."));
    return nullptr;
}

QString Exporter::suggestedName(const QString& ending) const {
    return QFileInfo(QString::fromStdString(workspace_->inputs().file->name())).completeBaseName() + ending;
}

void Exporter::exportArray() {
    const InspectedStage* stage = selectedStage();
    if (stage == nullptr)
        return;
    const auto save = [this, measured = stage->measured](const QString& path) {
        write(path, [=] {
            writeNpy(pathOf(path), measured->value.array);
            return measured->value.dtype() == DType::BFloat16
                       ? tr("It holds the stage's exact values as float32, since NumPy has no bfloat16.")
                       : tr("It holds the stage's exact values.");
        });
    };
    askToSave(window_, tr("Export the stage's values"), suggestedName("_stage.npy"), save);
}

void Exporter::exportPicture() {
    const InspectedStage* stage = selectedStage();
    if (stage == nullptr)
        return;
    const Display shown = inspectPage_->picture()->display().value_or(stage->measured->display);
    const auto save = [this, measured = stage->measured, shown](const QString& path) {
        write(path, [=] {
            return writeStagePng(pathOf(path), *measured, shown)
                       ? tr("It holds the stage's exact values.")
                       : tr("It is the picture as shown, not the stage's values. For those, export as .npy.");
        });
    };
    askToSave(window_, tr("Export the stage as a picture"), suggestedName("_stage.png"), save);
}

void Exporter::copyReport() {
    if (!workspace_->inputs().file)
        return;
    const auto report = [program = workspace_->program(), inputs = workspace_->inputs(),
                         expectations = workspace_->expectations()] {
        const std::string name = std::filesystem::path(inputs.file->name()).filename();
        return QString::fromStdString(toMarkdown(Review(program, inputs, expectations), name));
    };
    inBackground(tr("The report cannot be made"), report, [this](const QString& text) {
        QGuiApplication::clipboard()->setText(text);
        emit noticed(Tone::Good, tr("Copied the report"), tr("Its stages, figures, findings and fixes, as Markdown."));
    });
}

} // namespace rangelens::ui
