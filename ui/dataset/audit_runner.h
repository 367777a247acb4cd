#pragma once

#include "core/audit/audit.h"

#include <QObject>
#include <QTimer>

namespace rangelens::ui {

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
    /// Looks whether a file has come, gone or changed since the audit began.
    void checkFiles();
    bool haveFilesChanged() const { return haveFilesChanged_; }

signals:
    /// `progress` is such as "1,200 of 50,000, 2 min left", and empty at the end.
    void reported(std::shared_ptr<const rangelens::Audit> audit, const QString& progress);
    void failed(const QString& message);
    void ended();
    void filesChanged();

private:
    struct Mailbox;

    void collect();

    LatestJob* job_;
    LatestJob* checker_;
    QTimer poll_;
    std::shared_ptr<Mailbox> mailbox_;
    bool haveFilesChanged_ = false;
};

} // namespace rangelens::ui
