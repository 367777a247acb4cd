#include "ui/shell/receiver.h"

#include "ui/model/sources.h"
#include "ui/shell/open_files.h"

#include <QFile>
#include <QSocketNotifier>

#include <array>
#include <cstring>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace rangelens::ui {
namespace {

/// The folder is what keeps other users from the socket.
bool makePrivateFolder(const std::filesystem::path& folder) {
    ::mkdir(folder.c_str(), S_IRWXU);
    struct stat status = {};
    return ::lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::getuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

std::uintmax_t inodeAt(const std::filesystem::path& path) {
    struct stat status = {};
    return ::lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

/// Takes the path over in one step, so that no sender finds it missing and starts another window. -1 if it fails.
int socketBoundTo(const std::filesystem::path& path) {
    const std::string temporary = path.string() + '.' + std::to_string(::getpid());
    sockaddr_un address{.sun_family = AF_UNIX};
    if (temporary.size() >= sizeof address.sun_path || !makePrivateFolder(path.parent_path()))
        return -1;
    temporary.copy(address.sun_path, temporary.size());
    const int bound = ::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (::bind(bound, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
        ::rename(temporary.c_str(), path.c_str()) == 0)
        return bound;
    ::close(bound);
    return -1;
}

} // namespace

std::filesystem::path helperSocketPath() {
    if (const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR"); !runtime.isEmpty())
        return pathOf(runtime + "/rangelens/window");
    const QString temporary = qEnvironmentVariable("TMPDIR");
    return pathOf(
        QString("%1/rangelens-%2/window").arg(temporary.isEmpty() ? "/tmp" : temporary, QString::number(::getuid())));
}

Receiver::Receiver(OpenFiles* files, std::filesystem::path path, int inherited, QObject* parent)
    : QObject(parent), files_(files), path_(std::move(path)) {
    connect(files_, &OpenFiles::changed, this, &Receiver::openNext, Qt::QueuedConnection);
    if (inherited >= 0)
        adopt(inherited);
    else
        listen();
}

Receiver::~Receiver() {
    if (ownsPath())
        ::unlink(path_.c_str());
    close();
}

bool Receiver::ownsPath() const {
    return notifier_ != nullptr && inodeAt(path_) == inode_;
}

void Receiver::listen() {
    if (const int bound = ownsPath() ? -1 : socketBoundTo(path_); bound >= 0)
        adopt(bound);
}

void Receiver::close() {
    if (const std::unique_ptr<QSocketNotifier> notifier{std::exchange(notifier_, nullptr)}) {
        notifier->setEnabled(false);
        ::close(static_cast<int>(notifier->socket()));
    }
}

void Receiver::adopt(int socket) {
    close();
    ::fcntl(socket, F_SETFD, FD_CLOEXEC);
    inode_ = inodeAt(path_);
    notifier_ = new QSocketNotifier(socket, QSocketNotifier::Read, this);
    connect(notifier_, &QSocketNotifier::activated, this, &Receiver::readDatagram);
}

void Receiver::readDatagram() {
    std::array<char, 256> origin{};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    iovec text{origin.data(), origin.size()};
    msghdr message{.msg_iov = &text, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    const ssize_t length = ::recvmsg(static_cast<int>(notifier_->socket()), &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    if (length < 0 && errno != EAGAIN && errno != EINTR)
        return close();
    const cmsghdr* header = length < 0 ? nullptr : CMSG_FIRSTHDR(&message);
    if (header == nullptr || header->cmsg_type != SCM_RIGHTS)
        return;
    int descriptor = -1;
    std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    auto file = std::make_unique<QFile>();
    if (file->open(descriptor, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle) &&
        !file->isSequential())
        waiting_[QString::fromUtf8(origin.data(), length)] = std::move(file);
    openNext();
}

void Receiver::openNext() {
    if (waiting_.empty() || files_->isOpening())
        return;
    const auto next = waiting_.extract(waiting_.begin());
    next.mapped()->seek(0);
    files_->openInPlaceOfNamesake(fileOfBytes(next.key(), next.mapped()->readAll()));
}

} // namespace rangelens::ui
