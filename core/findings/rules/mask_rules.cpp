#include "core/findings/rule.h"

namespace rangelens {

std::vector<Rule> maskRules() {
    return {};
}

} // namespace rangelens
