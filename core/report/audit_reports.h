#pragma once

#include "core/audit/audit.h"

#include <string>

namespace rangelens {

/// For people at a terminal. `code` is the program, which the fixes are compared with.
std::string toTables(const Audit& audit, const std::string& code);
/// A row per sample.
std::string toCsv(const Audit& audit);
/// One page that needs no other file. It reads a few of the files again, for thumbnails.
std::string toHtml(const Audit& audit, const std::string& code);

/// "120 images with masks: 2 errors, 1 warning"
std::string summaryOf(const Audit& audit);
/// "3 files", or "all 120 files".
std::string reachOf(const Audit& audit, const AuditFinding& finding);

} // namespace rangelens
