#include "ui/model/workspace.h"

#include "ui/model/latest_job.h"

namespace rangelens {

Workspace::Workspace(Program program, QObject* parent)
    : QObject(parent), job_(new LatestJob(this)), program_(std::move(program)) {
    connect(job_, &LatestJob::failed, this, &Workspace::refuse);
}

void Workspace::open(Inputs inputs) {
    opening_ = std::move(inputs);
    run();
}

void Workspace::setCode(std::string code) {
    if (code == program_.code)
        return;
    program_.code = std::move(code);
    run();
}

void Workspace::run() {
    const Inputs inputs = opening_.value_or(inputs_);
    if (!inputs.file)
        return;
    job_->submit(
        [program = program_, inputs](const std::stop_token& stop) {
            // Reading first tells a bad file, which throws, from bad code.
            inputs.file->value();
            return takeSnapshot(program, inputs, stop);
        },
        [this, inputs](Snapshot snapshot) { accept(inputs, std::move(snapshot)); });
}

void Workspace::accept(const Inputs& inputs, Snapshot snapshot) {
    const bool isNewFile = std::exchange(opening_, std::nullopt).has_value();
    if (isNewFile) {
        inputs_ = inputs;
        lastGood_ = {};
    }
    snapshot_ = std::move(snapshot);
    snapshot_.keepUnreachedStagesOf(lastGood_);
    if (!snapshot_.problem)
        lastGood_ = snapshot_;
    if (isNewFile)
        emit opened();
    emit inspected();
}

void Workspace::refuse(const QString& message) {
    emit failed(message);
    if (std::exchange(opening_, std::nullopt) && snapshot_.code != program_.code)
        run();
}

} // namespace rangelens
