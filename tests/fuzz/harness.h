#pragma once

#include "core/findings/review.h"

#include <filesystem>
#include <map>

/// What the targets share.
namespace rangelens {

/// A path in the source tree.
std::filesystem::path sourcePath(std::string_view relative);
/// By name, so that their order is the same everywhere.
std::map<std::string, std::string> filesIn(const std::filesystem::path& folder);
/// The small files of tests/reference/data.
const std::map<std::string, std::string>& smallFiles();
std::shared_ptr<const InputFile> fileHolding(std::string_view content);

std::vector<std::string> splitAt(std::string_view text, std::string_view separator);

/// "ndarray uint8 (5, 7)".
std::string outcomeOf(const Value& value);
/// The result, or the problem. Throws if the problem is an exception that nothing was meant to throw.
std::string outcomeOf(const Trace& trace);
/// The same, after findings, fixes and every report.
std::string reviewed(const std::string& code, const Inputs& inputs);

} // namespace rangelens
