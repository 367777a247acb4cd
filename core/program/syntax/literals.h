#pragma once

#include "core/ops/object.h"

#include <optional>
#include <string_view>

namespace rangelens {

/// Empty for what is no int of 64 bits or float.
std::optional<Object> numberLiteral(std::string_view token);
/// Empty for an f-string, and for escapes that name a character by its number.
std::optional<std::string> stringLiteral(std::string_view token);

} // namespace rangelens
