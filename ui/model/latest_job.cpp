#include "ui/model/latest_job.h"

#include <QPromise>
#include <QThreadPool>

namespace rangelens::ui {

LatestJob::LatestJob(QObject* parent) : QObject(parent) {
    connect(&watcher_, &QFutureWatcherBase::finished, this, &LatestJob::finish);
}

LatestJob::~LatestJob() {
    stop_.request_stop();
}

void LatestJob::cancel() {
    if (isBusy())
        enqueue({[](const std::stop_token& /*stop*/) {}, [] {}});
}

void LatestJob::enqueue(Task task) {
    if (isBusy()) {
        stop_.request_stop();
        waiting_ = std::move(task);
        return;
    }
    start(std::move(task));
    emit busyChanged();
}

void LatestJob::start(Task task) {
    stop_ = {};
    deliver_ = std::move(task.deliver);
    auto promise = std::make_shared<QPromise<QString>>();
    promise->start();
    watcher_.setFuture(promise->future());
    // No job waits for another's thread, or on few cores an audit or a long load would hold up every edit.
    QThreadPool* pool = QThreadPool::globalInstance();
    pool->setMaxThreadCount(std::max(pool->maxThreadCount(), pool->activeThreadCount() + 1));
    pool->start([work = std::move(task.work), stop = stop_.get_token(), promise] {
        try {
            work(stop);
            promise->addResult(QString());
        } catch (const std::exception& error) {
            promise->addResult(QString::fromUtf8(error.what()));
        }
        promise->finish();
    });
}

void LatestJob::finish() {
    if (auto next = std::exchange(waiting_, std::nullopt)) {
        start(std::move(*next));
        return;
    }
    const auto deliver = std::exchange(deliver_, nullptr);
    if (const QString error = watcher_.result(); error.isEmpty())
        deliver();
    else
        emit failed(error);
    emit busyChanged();
}

} // namespace rangelens::ui
