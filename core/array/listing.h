#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

/// The text of each item, with `separator` between them. After `most` of them, "and 7 more".
template <class Items, class TextOf = std::identity>
std::string listed(const Items& items, const TextOf& textOf = {}, std::string_view separator = ", ",
                   std::size_t most = std::string::npos) {
    std::vector<std::string> texts;
    for (auto item = std::begin(items); item != std::end(items) && texts.size() < most; ++item)
        texts.emplace_back(std::invoke(textOf, *item));
    const std::size_t rest = std::size(items) - texts.size();
    return fmt::format("{}{}", fmt::join(texts, separator), rest > 0 ? fmt::format(" and {} more", rest) : "");
}

} // namespace rangelens
