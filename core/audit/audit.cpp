#include "core/audit/audit.h"

#include "core/analysis/labels/role.h"
#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/array/serial.h"
#include "core/audit/ledger.h"
#include "core/findings/diagnose.h"

#include <oneapi/tbb/info.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>
#include <thread>

namespace rangelens {
namespace {

/// By sample. They have been decoded already.
using OpenedFiles = std::map<std::size_t, std::shared_ptr<const InputFile>>;

/// So that all the files that vote take a sixth of the memory at most.
constexpr Index shareOfMemoryPerKeptFile = 32;

/// One odd file must not decide for the folder.
RoleGuess guessFolderRole(const Dataset& dataset, const AuditRequest& request, OpenedFiles& opened) {
    const Index votes = std::min<Index>(std::ssize(dataset.samples), 5);
    std::mutex mutex;
    Index masks = 0;
    std::array<bool, 2> isSureOf = {};
    const auto vote = [&](Index first, Index last) {
        for (Index i = first; i < last; ++i) {
            const std::size_t sample = i * dataset.samples.size() / votes;
            const std::shared_ptr<const InputFile> file = inputsOf(dataset, sample, Role::Image).file;
            const RoleGuess guess = guessRole(*file, request.choices.entry);
            const bool isMask = guess.role == Role::Mask;
            const bool isKept = file->decodedBytes() <= memoryLimit() / shareOfMemoryPerKeptFile;
            const std::scoped_lock lock(mutex);
            masks += isMask ? 1 : 0;
            isSureOf.at(isMask ? 1 : 0) |= !guess.isInDoubt;
            opened[sample] = isKept ? file : nullptr;
        }
    };
    // Each vote decodes a file, so the count ends as soon as the rest cannot change it.
    const Index fewest = (votes + 1) / 2;
    const Index refusals = memoryRefusals();
    parallelFor(fewest, request.jobs == 1 ? fewest : 1, vote);
    if (memoryRefusals() != refusals) {
        masks = 0;
        isSureOf = {};
        opened.clear();
        vote(0, fewest);
    }
    for (Index i = fewest; 2 * masks <= votes && 2 * (masks + votes - i) > votes; ++i)
        vote(i, i + 1);
    const bool areMasks = 2 * masks > votes;
    return {areMasks ? Role::Mask : Role::Image, !isSureOf.at(areMasks ? 1 : 0)};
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

/// Examines samples side by side. One that ran out of memory is examined again alone, so that its verdict does not
/// depend on what the other workers held.
class Examiner {
public:
    Examiner(const AuditPlan& plan, OpenedFiles opened) : plan_(&plan), opened_(std::move(opened)) {}

    Examination examine(std::size_t sample) {
        {
            std::unique_lock turn(turnstile_);
            const std::shared_lock together(memory_);
            auto file = opened_.extract(sample);
            turn.unlock();
            const Index refusals = memoryRefusals();
            Examination examination = rangelens::examine(*plan_, sample, file ? std::move(file.mapped()) : nullptr);
            if (memoryRefusals() == refusals)
                return examination;
        }
        const std::scoped_lock turn(turnstile_);
        const std::scoped_lock alone(memory_);
        opened_.clear();
        return rangelens::examine(*plan_, sample, nullptr);
    }

private:
    const AuditPlan* plan_;
    /// Guards `opened_`, and keeps new samples from starting while one waits to be alone.
    std::mutex turnstile_;
    std::shared_mutex memory_;
    OpenedFiles opened_;
};

void addAuditFixes(Audit& audit, const AuditPlan& plan, const std::stop_token& stop) {
    for (AuditFinding& group : audit.findings) {
        if (!group.finding.isAlarm() || plan.request.program.code.empty() || stop.stop_requested())
            continue;
        const Inputs inputs = plan.inputsFor(group.places.front().sample);
        const Program program = plan.programFor(group.places.front().sample);
        const Engine& engine = plan.engineFor(inputs);
        std::vector findings = {group.finding};
        Checkup{engine, program, inputs, plan.request.expectations, stop}.addFixes(findings,
                                                                                   engine.run(program, inputs, stop));
        group.finding.fix = findings.front().fix;
    }
}

} // namespace

Audit auditDataset(std::shared_ptr<const Dataset> dataset, const AuditRequest& request, const AuditListener& listener,
                   const std::stop_token& stop) {
    const Dataset& files = *dataset;
    OpenedFiles opened;
    const AuditPlan plan{files, request,
                         files.hasMasks() ? RoleGuess{}
                         : request.role   ? RoleGuess{*request.role}
                                          : guessFolderRole(files, request, opened)};
    Ledger ledger(std::move(dataset), plan.role.role, request.program.seed);
    AuditQueue queue(ledger, files.samples.size(), listener);
    Examiner examiner(plan, std::move(opened));
    const int wanted = request.jobs > 0 ? request.jobs : tbb::info::default_concurrency();
    const std::size_t jobs = request.engine == nullptr || request.engine->abilities().runsInParallel ? wanted : 1;
    {
        std::vector<std::jthread> workers(std::min(jobs, files.samples.size()));
        for (std::jthread& worker : workers)
            worker = std::jthread([&] {
                workSeriallyOnThisThread();
                while (const std::optional<std::size_t> sample = queue.take(stop))
                    queue.deliver(*sample, examiner.examine(*sample));
            });
    }
    if (const Problem* refusal = ledger.refusal())
        throw Refusal("{}", refusal->describe());
    Audit audit = ledger.report();
    addAuditFixes(audit, plan, stop);
    return audit;
}

} // namespace rangelens
