#pragma once

#include <QObject>

#include <filesystem>
#include <map>
#include <memory>

class QFile;
class QSocketNotifier;

namespace rangelens::ui {

class OpenFiles;

/// Where the Python helper looks for a window.
std::filesystem::path helperSocketPath();

/// Opens the recordings that the Python helper sends. Each is one datagram that names where it was made and carries
/// an open file, so the sender never waits and leaves nothing behind.
class Receiver : public QObject {
    Q_OBJECT

public:
    /// `inherited` is a socket that is already bound to `path`, or -1.
    Receiver(OpenFiles* files, std::filesystem::path path, int inherited, QObject* parent);
    ~Receiver() override;

    /// Of several windows, the one that asked last receives.
    void listen();

private:
    void adopt(int socket);
    void close();
    bool ownsPath() const;
    void readDatagram();
    void openNext();

    OpenFiles* files_;
    std::filesystem::path path_;
    QSocketNotifier* notifier_ = nullptr;
    std::uintmax_t inode_ = 0;
    /// The newest from each place in the user's code, since a loop sends them faster than they can be shown.
    std::map<QString, std::unique_ptr<QFile>> waiting_;
};

} // namespace rangelens::ui
