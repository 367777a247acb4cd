#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

struct Completion {
    std::string text;
    std::string summary;
};

struct Completions {
    /// How many bytes before the cursor they replace.
    int typed = 0;
    bool followsDot = false;
    std::vector<Completion> offers;
};

/// What the name that ends at byte `cursor` could become. The code need not parse.
Completions completionsAt(std::string_view code, int cursor);

} // namespace rangelens
