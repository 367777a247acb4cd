#pragma once

#include "core/analysis/number_text.h"
#include "core/findings/idioms.h"
#include "core/findings/mask_idioms.h"
#include "core/findings/mask_steps.h"
#include "core/findings/measures.h"

#include <fmt/core.h>

namespace rangelens {

Rule fillIsAClassRule();
Rule labelsClippedRule();
Rule labelsInventedRule();
Rule labelsMergedRule();
Rule labelsOutOfRangeRule();
Rule labelsScaledRule();
Rule labelsWrappedRule();
Rule pairMisalignedRule();
Rule paletteExpandedRule();

} // namespace rangelens
