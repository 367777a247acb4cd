#pragma once

#include <cstdint>
#include <string>

namespace rangelens {

/// The random generators of one run.
class Randomness {
public:
    explicit Randomness(std::uint64_t seed) : seed_(seed) {}

    /// Notes that a call that may have drawn was skipped, so that no later draw is passed off as Python's.
    void noteSkipped(const std::string& function, int line) {
        if (function.find("rand") != std::string::npos)
            skippedLine_ = line;
    }
    std::uint64_t seed() const { return seed_; }

private:
    std::uint64_t seed_;
    int skippedLine_ = 0;
};

} // namespace rangelens
