#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

struct DiffLine {
    enum class Change : std::uint8_t { Removed, Added };

    Change change = Change::Removed;
    /// From 1, in the text that has this line.
    int number = 0;
    std::string text;
};

/// The lines that differ, with each run of removed lines before the lines that replace it.
std::vector<DiffLine> diffLines(std::string_view before, std::string_view after);

} // namespace rangelens
