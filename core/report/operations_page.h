#pragma once

#include <string>

namespace rangelens {

/// Every operation that RangeLens reproduces, as a page of Markdown made from their descriptions.
std::string operationsPage();

} // namespace rangelens
