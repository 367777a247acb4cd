#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

/// The known name that `written` looks like a misspelling of. Empty if none is close.
std::string closestName(std::string_view written, const std::vector<std::string>& known);

} // namespace rangelens
