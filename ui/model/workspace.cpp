#include "ui/model/workspace.h"

#include "core/analysis/labels/role.h"
#include "core/findings/diagnose.h"
#include "ui/model/latest_job.h"
#include "ui/model/sources.h"

#include <algorithm>

namespace rangelens::ui {
namespace {

FileStamps stampsFor(const Opening& opening) {
    FileStamps stamps;
    for (const auto& file : {opening.inputs.file, opening.inputs.mask}) {
        if (isOnDisk(file)) {
            const std::filesystem::path path = pathOf(fullPathOf(file));
            stamps[path] = opening.stamps.contains(path) ? opening.stamps.at(path) : stampOf(path);
        }
    }
    return stamps;
}

} // namespace

Workspace::Workspace(Program program, const Expectations& expectations, QObject* parent)
    : QObject(parent),
      job_(new LatestJob(this)),
      fixJob_(new LatestJob(this)),
      program_(std::move(program)),
      expectations_(expectations) {
    connect(job_, &LatestJob::failed, this, &Workspace::refuse);
}

void Workspace::request(Opening opening, Arrival arrival) {
    opening_ = std::move(opening);
    arrival_ = arrival;
    run();
}

void Workspace::open(Opening opening) {
    request(std::move(opening), Arrival::Opens);
}

void Workspace::replace(Opening opening) {
    request(std::move(opening), current_.inputs.file ? Arrival::Replaces : Arrival::Opens);
}

void Workspace::reload() {
    if (current_.inputs.file && !opening_)
        request({unread(current_.inputs), current_.role}, Arrival::Reloads);
}

Opening& Workspace::next() {
    if (!opening_ || arrival_ == Arrival::Reloads)
        arrival_ = Arrival::Opens;
    return opening_ ? *opening_ : opening_.emplace(current_);
}

void Workspace::setRole(Role role) {
    next().role = role;
    run();
}

void Workspace::setMask(std::shared_ptr<const InputFile> mask) {
    next().inputs.mask = std::move(mask);
    run();
}

void Workspace::setEntry(std::string entry) {
    next().inputs.entry = std::move(entry);
    setAxes({});
}

void Workspace::setAxes(std::string axes) {
    next().inputs.axes = std::move(axes);
    run();
}

template <class Field>
void Workspace::change(Field& field, Field value) {
    if (field == value)
        return;
    field = std::move(value);
    outdate();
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

void Workspace::setExpectations(const Expectations& expectations) {
    expectations_ = expectations;
    outdate();
}

void Workspace::outdate() {
    isOutdated_ = true;
    fixJob_->cancel();
    emit programChanged();
    run();
}

void Workspace::run() {
    if (!wanted().inputs.file)
        return;
    if (opening_)
        opening_->stamps = stampsFor(*opening_);
    job_->submit(
        [program = program_, expectations = expectations_, opening = wanted(), known = snapshot_.measuredValues(),
         isNew = opening_.has_value()](const std::stop_token& stop) {
            Inputs inputs = opening.inputs;
            if (opening.role || inputs.mask) {
                inputs.role = opening.role.value_or(Role::Image);
                inputs.isRoleInDoubt = false;
            } else if (isNew) {
                guessRoleOf(inputs);
            }
            return std::pair(Opening{inputs, opening.role, opening.stamps},
                             takeSnapshot(program, inputs, expectations, stop, known));
        },
        [this](std::pair<Opening, Snapshot> result) { accept(result.first, std::move(result.second)); });
}

void Workspace::findFixes() {
    if ((snapshot_.findings.empty() && !snapshot_.awaitsFurtherRuns) || isOutdated_) {
        fixJob_->cancel();
        return;
    }
    fixJob_->submit(
        [first = Diagnosis{snapshot_.findings, snapshot_.unchecked}, trace = snapshot_.trace, engine = snapshot_.engine,
         program = program_, inputs = inputs(), expectations = expectations_](const std::stop_token& stop) {
            Diagnosis diagnosis = first;
            const Checkup checkup{*engine, program, inputs, expectations, stop};
            checkup.addFurtherRuns(diagnosis, *trace);
            checkup.addFixes(diagnosis.findings, *trace);
            return diagnosis;
        },
        [this](Diagnosis diagnosis) {
            snapshot_.findings = std::move(diagnosis.findings);
            snapshot_.unchecked = std::move(diagnosis.unchecked);
            snapshot_.draws = diagnosis.draws;
            if (std::exchange(snapshot_.awaitsFurtherRuns, false))
                emit furtherRunsDone();
            emit fixesFound();
        });
}

/// A problem that has no place in the code lies in the expression to show.
bool Workspace::hasLostResult(const Snapshot& snapshot) const {
    const bool wasEdited = inputs().file && snapshot.code != snapshot_.code;
    return wasEdited && !program_.result.empty() && snapshot.problem && !snapshot.problem->span.isWritten() &&
           snapshot.problem->cause != Problem::Cause::Syntax &&
           !std::ranges::contains(snapshot.pipelines, program_.result);
}

void Workspace::accept(const Opening& opening, Snapshot snapshot) {
    if (hasLostResult(snapshot)) {
        setResult({});
        return;
    }
    isOutdated_ = false;
    const bool isNewFile = std::exchange(opening_, std::nullopt).has_value();
    if (isNewFile) {
        current_ = opening;
        lastGood_ = {};
    }
    snapshot_ = std::move(snapshot);
    snapshot_.keepUnreachedStagesOf(lastGood_);
    if (!snapshot_.problem)
        lastGood_ = snapshot_;
    if (isNewFile && arrival_ == Arrival::Opens)
        emit opened();
    else if (isNewFile)
        emit replaced();
    findFixes();
    emit inspected();
}

void Workspace::refuse(const QString& message) {
    const std::optional<Opening> refused = std::exchange(opening_, std::nullopt);
    if (!refused)
        return giveUp(message);
    if (isOutdated_)
        run();
    if (arrival_ == Arrival::Reloads)
        emit reloadFailed(message, refused->stamps);
    else
        emit failed(message);
}

/// The file is as it was, so what could not be measured is the work of the new code.
void Workspace::giveUp(const QString& message) {
    isOutdated_ = false;
    snapshot_.code = program_.code;
    snapshot_.problem = {.cause = Problem::Cause::Limit, .message = message.toStdString()};
    snapshot_.findings.clear();
    snapshot_.unchecked.clear();
    snapshot_.awaitsFurtherRuns = false;
    for (InspectedStage& stage : snapshot_.stages)
        stage.isStale = true;
    emit inspected();
}

} // namespace rangelens::ui
