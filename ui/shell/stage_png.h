#pragma once

#include "ui/model/snapshot.h"

namespace rangelens::ui {

/// Throws FileError.
void writePng(const std::filesystem::path& path, const QImage& image);

/// Writes the stage's own numbers and returns true if PNG can hold them, and else writes `shown`. Throws Refusal.
bool writeStagePng(const std::filesystem::path& path, const MeasuredValue& stage, const Display& shown);

} // namespace rangelens::ui
