#include "core/findings/rules/image_rules.h"
#include "core/findings/rules/mask_rules.h"

namespace rangelens {

const std::vector<Rule>& allRules() {
    static const std::vector<Rule> rules = {
        paletteExpandedRule(),  labelsInventedRule(),   labelsScaledRule(),       labelsMergedRule(),
        labelsWrappedRule(),    labelsClippedRule(),    pairMisalignedRule(),     fillIsAClassRule(),
        labelsOutOfRangeRule(), transformSkippedRule(), bytesReinterpretedRule(), axesScrambledRule(),
        nonFiniteRule(),        channelCountRule(),     wrongScaleForDtypeRule(), scaledTwiceRule(),
        valuesWrappedRule(),    notScaledRule(),        normalizeMismatchRule(),  valuesClippedRule(),
        precisionLostRule(),    modeLostRule(),         channelOrderRule(),       exifIgnoredRule(),
        alphaDroppedRule(),     pagesIgnoredRule()};
    return rules;
}

} // namespace rangelens
