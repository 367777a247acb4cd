#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>

/// These throw FileError, with the file's name and the cause in the message.
namespace rangelens {

/// Afterwards the file holds all of `content`, or is as it was.
void writeAtomically(const std::filesystem::path& path, std::span<const std::byte> content);
void writePartsAtomically(const std::filesystem::path& path, std::initializer_list<std::span<const std::byte>> parts);

/// Throws unless `path` is free, empty, or a file of `format` already: "NPY", "PNG", "CSV" or "HTML".
void checkMayReplace(const std::filesystem::path& path, std::string_view format);

/// The bytes as they are, from a file or a pipe of up to 64 MiB.
std::string readText(const std::filesystem::path& path);

} // namespace rangelens
