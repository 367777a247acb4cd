#include "core/ops/suggestion.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace rangelens {
namespace {

std::string foldedName(std::string_view name) {
    std::string folded;
    for (const char letter : name)
        if (letter != '_')
            folded += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return folded;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t typosBetween(const std::string& left, const std::string& right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::ranges::iota(row, 0);
    std::vector<std::size_t> previous = row;
    std::vector<std::size_t> earlier = row;
    for (std::size_t i = 1; i <= left.size(); ++i) {
        earlier.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t k = 1; k <= right.size(); ++k) {
            row[k] =
                std::min({previous[k] + 1, row[k - 1] + 1, previous[k - 1] + (left[i - 1] == right[k - 1] ? 0 : 1)});
            if (i > 1 && k > 1 && left[i - 1] == right[k - 2] && left[i - 2] == right[k - 1])
                row[k] = std::min(row[k], earlier[k - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string closestName(std::string_view written, const std::vector<std::string>& known) {
    const std::string folded = foldedName(written);
    std::string closest;
    std::size_t fewest = folded.size() < 4 ? 1 : folded.size() < 9 ? 2 : 3;
    for (const std::string& name : known) {
        if (name == written || name.size() > 2 * written.size() + 2 || written.size() > 2 * name.size() + 2)
            continue;
        if (const std::size_t typos = typosBetween(folded, foldedName(name)); typos < fewest) {
            fewest = typos;
            closest = name;
        }
    }
    return closest;
}

} // namespace rangelens
