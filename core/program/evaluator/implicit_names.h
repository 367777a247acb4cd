#pragma once

#include <map>
#include <string>

namespace rangelens {

/// The usual aliases, such as `np`, with the full names that they stand for.
const std::map<std::string, std::string, std::less<>>& namesWithoutImport();
/// Follows aliases at each dot, as an import of a full name must.
std::string canonicalName(const std::string& name);

} // namespace rangelens
