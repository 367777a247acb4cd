#pragma once

#include "core/findings/review.h"

#include <string>

namespace rangelens {

/// For an issue or a chat. Nothing from the user's code or file name becomes markup.
std::string toMarkdown(const Review& review, std::string_view fileName);

} // namespace rangelens
