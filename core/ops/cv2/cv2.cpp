#include "core/ops/library.h"

namespace rangelens {

void addCv2(Library& /*library*/) {}

} // namespace rangelens
