#include "core/ops/library.h"

namespace rangelens {

void addLoaders(Library& /*library*/) {}

} // namespace rangelens
