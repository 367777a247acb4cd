#pragma once

#include <sys/stat.h>

#include <array>
#include <filesystem>
#include <map>

namespace rangelens::ui {

/// It differs once the file is written, replaced or deleted.
using FileStamp = std::array<std::int64_t, 3>;
using FileStamps = std::map<std::filesystem::path, FileStamp>;

inline FileStamp stampOf(const std::filesystem::path& path) {
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0)
        return {};
    return {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

/// The same files, as they are now.
inline FileStamps restamped(FileStamps stamps) {
    for (auto& [path, stamp] : stamps)
        stamp = stampOf(path);
    return stamps;
}

} // namespace rangelens::ui
