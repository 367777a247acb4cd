#pragma once

#include "core/audit/audit.h"

#include <QObject>
#include <QTimer>

namespace rangelens {

class LatestJob;

/// Runs an audit off the GUI thread, and passes on its results as they arrive.
class AuditRunner : public QObject {
    Q_OBJECT

public:
    explicit AuditRunner(QObject* parent);

    void start(const std::filesystem::path& folder, const std::filesystem::path& maskFolder,
               const AuditRequest& request);
    /// What has been reported stays.
    void cancel();
    bool isRunning() const { return poll_.isActive(); }

signals:
    /// `progress` is such as "1,200 of 50,000, 2 min left", and empty at the end.
    void reported(std::shared_ptr<const rangelens::Audit> audit, const QString& progress);
    void failed(const QString& message);
    void ended();

private:
    struct Mailbox;

    void collect();

    LatestJob* job_;
    QTimer poll_;
    std::shared_ptr<Mailbox> mailbox_;
};

} // namespace rangelens
