#include "ui/dataset/audit_runner.h"

#include "core/audit/pace.h"
#include "ui/model/latest_job.h"

#include <mutex>

namespace rangelens {

struct AuditRunner::Mailbox {
    std::mutex mutex;
    std::shared_ptr<const Audit> audit;
    std::string progress;
};

AuditRunner::AuditRunner(QObject* parent) : QObject(parent), job_(new LatestJob(this)) {
    poll_.setInterval(100);
    connect(&poll_, &QTimer::timeout, this, &AuditRunner::collect);
    connect(job_, &LatestJob::failed, this, [this](const QString& message) {
        cancel();
        emit failed(message);
    });
}

void AuditRunner::start(const std::filesystem::path& folder, const std::filesystem::path& maskFolder,
                        const AuditRequest& request) {
    mailbox_ = std::make_shared<Mailbox>();
    poll_.start();
    job_->submit(
        [=, mailbox = mailbox_](const std::stop_token& stop) {
            const auto dataset = std::make_shared<const Dataset>(findDataset(folder, maskFolder, stop));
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

} // namespace rangelens
