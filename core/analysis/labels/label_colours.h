#pragma once

#include "core/analysis/labels/label_map.h"

namespace rangelens {

/// The colour that the file gives a label, by its own colours or its palette. Else one that depends on the id alone.
Rgba colourInFile(const LabelMap& map, double label);

} // namespace rangelens
