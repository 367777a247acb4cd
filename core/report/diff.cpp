#include "core/report/diff.h"

#include <algorithm>

namespace rangelens {
namespace {

std::vector<std::string_view> linesToCompare(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

} // namespace

std::vector<DiffLine> diffLines(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> left = linesToCompare(before);
    const std::vector<std::string_view> right = linesToCompare(after);
    std::vector<DiffLine> changes;
    std::size_t i = 0;
    std::size_t k = 0;
    const auto meetAgain = [&](std::size_t removed, std::size_t added) {
        if (i + removed >= left.size() || k + added >= right.size())
            return i + removed == left.size() && k + added == right.size();
        return left[i + removed] == right[k + added];
    };
    // A fix touches a few lines, so the nearest place where the texts agree again is soon found.
    for (; i < left.size() || k < right.size(); ++i, ++k) {
        std::size_t distance = 0;
        std::size_t removed = 0;
        while (!meetAgain(removed, distance - removed))
            removed = removed == distance ? (++distance, 0) : removed + 1;
        for (const std::size_t end = i + removed; i < end; ++i)
            changes.push_back({DiffLine::Change::Removed, static_cast<int>(i + 1), std::string(left[i])});
        for (const std::size_t end = k + distance - removed; k < end; ++k)
            changes.push_back({DiffLine::Change::Added, static_cast<int>(k + 1), std::string(right[k])});
    }
    return changes;
}

} // namespace rangelens
