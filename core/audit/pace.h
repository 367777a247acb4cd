#pragma once

#include <chrono>
#include <string>

namespace rangelens {

/// Tells how far a long job has come, no more often than is worth showing.
class Pace {
public:
    Pace(std::size_t total, std::chrono::milliseconds interval) : total_(total), interval_(interval) {}

    /// Whether the interval has passed since this was last true.
    bool isDue();
    /// "1,200 of 50,000, 2 min left"
    std::string text(std::size_t done) const;

private:
    using Clock = std::chrono::steady_clock;

    std::size_t total_;
    std::chrono::milliseconds interval_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_ = start_;
};

} // namespace rangelens
