#pragma once

#include "core/audit/pace.h"

#include <fmt/core.h>
#include <unistd.h>

namespace rangelens {

/// A bar on standard error, if that is a terminal. It leaves no trace.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total) : total_(total), pace_(total, std::chrono::milliseconds(100)) {}
    ~ProgressBar() {
        if (isShown_)
            static_cast<void>(std::fputs(clearLine, stderr));
    }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::size_t done) {
        constexpr std::size_t width = 30;
        if (!pace_.isDue() || isatty(STDERR_FILENO) == 0)
            return;
        isShown_ = true;
        fmt::print(stderr, "{}[{:<{}}] {}", clearLine, std::string(width * done / total_, '#'), width,
                   pace_.text(done));
    }

private:
    static constexpr const char* clearLine = "\r\033[K";

    std::size_t total_;
    Pace pace_;
    bool isShown_ = false;
};

} // namespace rangelens
