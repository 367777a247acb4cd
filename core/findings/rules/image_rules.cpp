#include "core/findings/rules/image_rules.h"

namespace rangelens {

std::vector<Rule> imageRules() {
    return {transformSkippedRule(), bytesReinterpretedRule(), axesScrambledRule(), nonFiniteRule(),
            channelCountRule(),     wrongScaleForDtypeRule(), scaledTwiceRule(),   valuesWrappedRule(),
            notScaledRule(),        normalizeMismatchRule(),  valuesClippedRule(), precisionLostRule(),
            modeLostRule(),         channelOrderRule(),       exifIgnoredRule(),   alphaDroppedRule()};
}

} // namespace rangelens
