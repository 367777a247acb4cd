#include "core/audit/pace.h"

#include "core/analysis/number_text.h"

#include <fmt/core.h>

#include <cmath>

namespace rangelens {

bool Pace::isDue() {
    const Clock::time_point now = Clock::now();
    if (now - shown_ < interval_)
        return false;
    shown_ = now;
    return true;
}

std::string Pace::text(std::size_t done) const {
    const std::chrono::duration<double> taken = Clock::now() - start_;
    const double seconds = taken.count() * static_cast<double>(total_ - done) / static_cast<double>(done);
    return fmt::format(
        "{} of {}, {} left", formatCount(static_cast<Index>(done)), formatCount(static_cast<Index>(total_)),
        seconds < 90 ? fmt::format("{} s", std::ceil(seconds)) : fmt::format("{} min", std::round(seconds / 60)));
}

} // namespace rangelens
