#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Checksums and compression would stop nearly every mutation, so inputs come without them and are wrapped here.
namespace rangelens {

/// Each with its name.
using ZipMembers = std::vector<std::pair<std::string, std::string>>;

ZipMembers unzipped(std::string_view archive);
std::string zipped(const ZipMembers& members);

/// Each member as "\n== NAME\n" and its content.
std::string unwrapZip(std::string_view archive);
/// What does not start as `unwrapZip` writes it stays as it is.
std::string wrapZip(std::string_view input);

/// With the filtered rows uncompressed, in a chunk called "ROWS".
std::string unwrapPng(std::string_view file);
/// Compresses those, and sets every checksum. Other formats stay as they are.
std::string wrapPng(std::string_view input);

} // namespace rangelens
