#pragma once

#include <QFutureWatcher>
#include <QObject>

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

namespace rangelens::ui {

/// Runs one piece of work at a time off the GUI thread. The newest request wins: it stops the one that is running,
/// replaces the one that is waiting, and is the only one whose result is delivered.
class LatestJob : public QObject {
    Q_OBJECT

public:
    explicit LatestJob(QObject* parent);
    ~LatestJob() override;

    /// `work(stop)` may outlive this object, so it must own all that it uses. `done(result)` runs on the GUI thread,
    /// and only while this object lives.
    template <class Work, class Done>
    void submit(Work work, Done done) {
        auto result = std::make_shared<std::invoke_result_t<Work, std::stop_token>>();
        enqueue({[work = std::move(work), result](const std::stop_token& stop) { *result = work(stop); },
                 [done = std::move(done), result] { done(std::move(*result)); }});
    }

    /// Stops the work, and delivers nothing.
    void cancel();
    bool isBusy() const { return deliver_ != nullptr; }

signals:
    void busyChanged();
    /// The work threw.
    void failed(const QString& message);

private:
    struct Task {
        std::function<void(const std::stop_token&)> work;
        std::function<void()> deliver;
    };

    void enqueue(Task task);
    void start(Task task);
    void finish();

    /// Its result is the error, if there was one.
    QFutureWatcher<QString> watcher_;
    std::stop_source stop_;
    std::function<void()> deliver_;
    std::optional<Task> waiting_;
};

} // namespace rangelens::ui
