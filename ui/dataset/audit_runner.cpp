#include "ui/dataset/audit_runner.h"

#include "core/array/error.h"
#include "core/audit/pace.h"
#include "ui/model/file_stamps.h"
#include "ui/model/latest_job.h"

#include <mutex>

namespace rangelens::ui {
namespace {

FileStamps stampsOf(const Dataset& dataset) {
    FileStamps stamps;
    for (const SampleFiles& files : dataset.samples) {
        if (!files.image.empty())
            stamps[dataset.folder / files.image] = {};
        if (!files.mask.empty())
            stamps[dataset.maskFolder / files.mask] = {};
    }
    return restamped(std::move(stamps));
}

} // namespace

struct AuditRunner::Mailbox {
    std::filesystem::path folder;
    std::filesystem::path maskFolder;
    bool isOfOneRole = false;
    std::mutex mutex;
    std::shared_ptr<const Audit> audit;
    std::string progress;
    /// From before the first file was read.
    std::shared_ptr<const FileStamps> stamps;
};

AuditRunner::AuditRunner(QObject* parent) : QObject(parent), job_(new LatestJob(this)), checker_(new LatestJob(this)) {
    poll_.setInterval(100);
    connect(&poll_, &QTimer::timeout, this, &AuditRunner::collect);
    connect(job_, &LatestJob::failed, this, [this](const QString& message) {
        cancel();
        emit failed(message);
    });
    connect(this, &AuditRunner::ended, this, &AuditRunner::checkFiles);
}

void AuditRunner::checkFiles() {
    if (!mailbox_ || isRunning() || haveFilesChanged_)
        return;
    const std::scoped_lock lock(mailbox_->mutex);
    if (!mailbox_->stamps)
        return;
    checker_->submit(
        [mailbox = mailbox_, stamps = mailbox_->stamps](const std::stop_token& stop) {
            try {
                return stampsOf(findDataset(mailbox->folder, mailbox->maskFolder, stop, mailbox->isOfOneRole)) !=
                       *stamps;
            } catch (const FileError&) {
                return true;
            }
        },
        [this](bool differ) {
            haveFilesChanged_ = differ;
            if (differ)
                emit filesChanged();
        });
}

void AuditRunner::start(const std::filesystem::path& folder, const std::filesystem::path& maskFolder,
                        const AuditRequest& request) {
    checker_->cancel();
    haveFilesChanged_ = false;
    mailbox_ = std::make_shared<Mailbox>(folder, maskFolder, request.role.has_value());
    poll_.start();
    job_->submit(
        [=, mailbox = mailbox_](const std::stop_token& stop) {
            const auto dataset =
                std::make_shared<const Dataset>(findDataset(folder, maskFolder, stop, request.role.has_value()));
            auto stamps = std::make_shared<const FileStamps>(stampsOf(*dataset));
            {
                const std::scoped_lock lock(mailbox->mutex);
                mailbox->stamps = std::move(stamps);
            }
            Pace pace(dataset->samples.size(), std::chrono::milliseconds(400));
            const auto post = [&](std::size_t done, const std::function<Audit()>& soFar) {
                if (!pace.isDue())
                    return;
                auto audit = std::make_shared<const Audit>(soFar());
                const std::scoped_lock lock(mailbox->mutex);
                mailbox->audit = std::move(audit);
                mailbox->progress = pace.text(done);
            };
            return std::make_shared<const Audit>(auditDataset(dataset, request, post, stop));
        },
        [this](const std::shared_ptr<const Audit>& audit) {
            poll_.stop();
            emit reported(audit, {});
            emit ended();
        });
}

void AuditRunner::cancel() {
    job_->cancel();
    poll_.stop();
    emit ended();
}

void AuditRunner::collect() {
    std::unique_lock lock(mailbox_->mutex);
    const std::shared_ptr<const Audit> audit = std::move(mailbox_->audit);
    const QString progress = QString::fromStdString(mailbox_->progress);
    lock.unlock();
    if (audit)
        emit reported(audit, progress);
}

} // namespace rangelens::ui
