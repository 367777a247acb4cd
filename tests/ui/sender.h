#pragma once

#include <QFile>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>

namespace rangelens {

/// As the Python helper does it.
inline bool sendRecording(const std::filesystem::path& socketPath, const std::filesystem::path& path,
                          std::string origin) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    sockaddr_un address{.sun_family = AF_UNIX};
    socketPath.string().copy(address.sun_path, sizeof address.sun_path - 1);
    iovec text{origin.data(), origin.size()};
    const int descriptor = file.handle();
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptor)> control{};
    const msghdr message{&address, sizeof address, &text, 1, control.data(), control.size(), 0};
    cmsghdr* rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(sizeof descriptor);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    const int sender = socket(AF_UNIX, SOCK_DGRAM, 0);
    const bool isSent = sendmsg(sender, &message, MSG_DONTWAIT) >= 0;
    close(sender);
    return isSent;
}

} // namespace rangelens
