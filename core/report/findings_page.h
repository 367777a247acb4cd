#pragma once

#include <string>

namespace rangelens {

/// Every rule, as a page of Markdown made from their descriptions.
std::string findingsPage();

} // namespace rangelens
