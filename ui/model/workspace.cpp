#include "ui/model/workspace.h"

#include "ui/model/latest_job.h"

#include <algorithm>

namespace rangelens {

Workspace::Workspace(Program program, QObject* parent)
    : QObject(parent), job_(new LatestJob(this)), program_(std::move(program)) {
    connect(job_, &LatestJob::failed, this, &Workspace::refuse);
}

void Workspace::open(Inputs inputs) {
    opening_ = std::move(inputs);
    run();
}

Inputs& Workspace::nextInputs() {
    return opening_ ? *opening_ : opening_.emplace(inputs_);
}

void Workspace::setMask(std::shared_ptr<const InputFile> mask) {
    nextInputs().mask = std::move(mask);
    run();
}

void Workspace::setEntry(std::string entry) {
    nextInputs().entry = std::move(entry);
    setAxes({});
}

void Workspace::setAxes(std::string axes) {
    nextInputs().axes = std::move(axes);
    run();
}

template <class Field>
void Workspace::change(Field& field, Field value) {
    if (field == value)
        return;
    field = std::move(value);
    isOutdated_ = true;
    run();
}

void Workspace::setCode(std::string code) {
    change(program_.code, std::move(code));
}

void Workspace::setSettings(std::vector<std::pair<std::string, std::string>> settings) {
    change(program_.settings, std::move(settings));
}

void Workspace::setResult(std::string result) {
    lastGood_ = {};
    change(program_.result, std::move(result));
}

void Workspace::setSeed(std::uint64_t seed) {
    change(program_.seed, seed);
}

void Workspace::run() {
    const Inputs inputs = opening_.value_or(inputs_);
    if (!inputs.file)
        return;
    job_->submit(
        [program = program_, inputs](const std::stop_token& stop) { return takeSnapshot(program, inputs, stop); },
        [this, inputs](Snapshot snapshot) { accept(inputs, std::move(snapshot)); });
}

/// A problem that has no place in the code lies in the expression to show.
bool Workspace::hasLostResult(const Snapshot& snapshot) const {
    const bool wasEdited = inputs_.file && snapshot.code != snapshot_.code;
    return wasEdited && !program_.result.empty() && snapshot.problem && !snapshot.problem->span.isWritten() &&
           snapshot.problem->cause != Problem::Cause::Syntax &&
           std::count(snapshot.pipelines.begin(), snapshot.pipelines.end(), program_.result) == 0;
}

void Workspace::accept(const Inputs& inputs, Snapshot snapshot) {
    if (hasLostResult(snapshot)) {
        setResult({});
        return;
    }
    isOutdated_ = false;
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
    if (std::exchange(opening_, std::nullopt) && isOutdated_)
        run();
}

} // namespace rangelens
