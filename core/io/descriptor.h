#pragma once

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace rangelens {

/// The result of a system call. Throws std::system_error if it failed.
template <class Result>
Result checkedCall(Result result) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category());
    return result;
}

/// An open file.
class Descriptor {
public:
    Descriptor(const std::filesystem::path& path, int flags)
        : number_(checkedCall(::open(path.c_str(), flags | O_CLOEXEC, 0666))) {}
    ~Descriptor() { ::close(number_); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }

private:
    int number_;
};

} // namespace rangelens
