#pragma once

#include "core/analysis/number_text.h"
#include "core/findings/idioms.h"
#include "core/findings/measures.h"

#include <fmt/core.h>

namespace rangelens {

Rule notScaledRule();
Rule scaledTwiceRule();
Rule wrongScaleForDtypeRule();
Rule normalizeMismatchRule();
Rule valuesWrappedRule();
Rule valuesClippedRule();
Rule precisionLostRule();
Rule nonFiniteRule();
Rule bytesReinterpretedRule();
Rule axesScrambledRule();
Rule channelOrderRule();
Rule channelCountRule();
Rule modeLostRule();
Rule exifIgnoredRule();
Rule pagesIgnoredRule();
Rule alphaDroppedRule();
Rule transformSkippedRule();

} // namespace rangelens
