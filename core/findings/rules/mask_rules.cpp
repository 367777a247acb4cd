#include "core/findings/rules/mask_rules.h"

namespace rangelens {

std::vector<Rule> maskRules() {
    return {paletteExpandedRule(), labelsInventedRule(), labelsScaledRule(), labelsMergedRule(),    labelsWrappedRule(),
            labelsClippedRule(),   pairMisalignedRule(), fillIsAClassRule(), labelsOutOfRangeRule()};
}

} // namespace rangelens
