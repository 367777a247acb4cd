#include "core/audit/audit.h"

#include "core/analysis/labels/role.h"
#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/array/serial.h"
#include "core/audit/ledger.h"
#include "core/findings/diagnose.h"

#include <oneapi/tbb/info.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace rangelens {
namespace {

/// By sample. They have been decoded already.
using OpenedFiles = std::map<std::size_t, std::shared_ptr<const InputFile>>;

/// So that all the files that vote take a sixth of the memory at most.
constexpr Index shareOfMemoryPerKeptFile = 32;

/// One odd file must not decide for the folder.
Role guessFolderRole(const Dataset& dataset, const AuditRequest& request, OpenedFiles& opened) {
    const Index votes = std::min<Index>(std::ssize(dataset.samples), 5);
    std::mutex mutex;
    Index masks = 0;
    const auto vote = [&](Index first, Index last) {
        for (Index i = first; i < last; ++i) {
            const std::size_t sample = i * dataset.samples.size() / votes;
            const std::shared_ptr<const InputFile> file = inputsOf(dataset, sample, Role::Image).file;
            const bool isMask = guessRole(*file, request.choices.entry) == Role::Mask;
            const bool isKept = file->decodedBytes() <= memoryLimit() / shareOfMemoryPerKeptFile;
            const std::scoped_lock lock(mutex);
            masks += isMask ? 1 : 0;
            opened[sample] = isKept ? file : nullptr;
        }
    };
    // Each vote decodes a file, so the count ends as soon as the rest cannot change it.
    const Index fewest = (votes + 1) / 2;
    parallelFor(fewest, request.jobs == 1 ? fewest : 1, vote);
    for (Index i = fewest; 2 * masks <= votes && 2 * (masks + votes - i) > votes; ++i)
        vote(i, i + 1);
    return 2 * masks > votes ? Role::Mask : Role::Image;
}

/// Hands out samples in order, and enters what comes back into the ledger in the same order.
class AuditQueue {
public:
    AuditQueue(Ledger& ledger, std::size_t count, const AuditListener& listener)
        : ledger_(&ledger), count_(count), listener_(&listener) {}

    std::optional<std::size_t> take(const std::stop_token& stop) {
        // One slow file may hold the others back, but not make their results pile up.
        constexpr std::size_t mostWaiting = 256;
        std::unique_lock lock(mutex_);
        hasRoom_.wait(lock, stop, [&] { return next_ < entered_ + mostWaiting; });
        // Such a fault in the code is the same for every file.
        const Problem* refusal = ledger_->refusal();
        const bool isHopeless =
            refusal != nullptr && (refusal->cause == Problem::Cause::Syntax || entered_ >= mostWaiting);
        return next_ == count_ || stop.stop_requested() || isHopeless ? std::nullopt : std::optional(next_++);
    }

    void deliver(std::size_t sample, Examination examination) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(sample, std::move(examination));
        while (waiting_.contains(entered_)) {
            ledger_->add(std::move(waiting_.extract(entered_++).mapped()));
            if (*listener_)
                (*listener_)(entered_, [this] { return ledger_->report(); });
        }
        hasRoom_.notify_all();
    }

private:
    Ledger* ledger_;
    std::size_t count_;
    const AuditListener* listener_;
    std::mutex mutex_;
    std::condition_variable_any hasRoom_;
    std::map<std::size_t, Examination> waiting_;
    std::size_t next_ = 0;
    std::size_t entered_ = 0;
};

void addAuditFixes(Audit& audit, const AuditRequest& request, const std::stop_token& stop) {
    for (AuditFinding& group : audit.findings) {
        if (!group.finding.isAlarm() || request.program.code.empty() || stop.stop_requested())
            continue;
        const Inputs inputs = inputsOf(*audit.dataset, group.places.front().sample, audit.role, request.choices);
        std::vector findings = {group.finding};
        const Trace trace = request.engine->run(request.program, inputs, stop);
        addFixes(findings, trace, *request.engine, request.program, inputs, request.expectations, stop);
        group.finding.fix = findings.front().fix;
    }
}

} // namespace

Audit auditDataset(std::shared_ptr<const Dataset> dataset, const AuditRequest& request, const AuditListener& listener,
                   const std::stop_token& stop) {
    const Dataset& files = *dataset;
    OpenedFiles opened;
    const Role role = files.hasMasks() ? Role::Image
                      : request.role   ? *request.role
                                       : guessFolderRole(files, request, opened);
    Ledger ledger(std::move(dataset), role);
    AuditQueue queue(ledger, files.samples.size(), listener);
    const int wanted = request.jobs > 0 ? request.jobs : tbb::info::default_concurrency();
    const std::size_t jobs = request.engine->abilities().runsInParallel ? wanted : 1;
    {
        std::vector<std::jthread> workers(std::min(jobs, files.samples.size()));
        for (std::jthread& worker : workers)
            worker = std::jthread([&] {
                workSeriallyOnThisThread();
                while (const std::optional<std::size_t> sample = queue.take(stop)) {
                    auto file = opened.contains(*sample) ? std::move(opened.at(*sample)) : nullptr;
                    queue.deliver(*sample, examine(files, *sample, request, role, std::move(file)));
                }
            });
    }
    if (const Problem* refusal = ledger.refusal())
        throw Refusal("{}", refusal->describe());
    Audit audit = ledger.report();
    addAuditFixes(audit, request, stop);
    return audit;
}

} // namespace rangelens
