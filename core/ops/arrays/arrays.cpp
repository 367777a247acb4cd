#include "core/ops/library.h"

namespace rangelens {

void addArrays(Library& /*library*/) {}

} // namespace rangelens
