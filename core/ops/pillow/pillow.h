#pragma once

#include "core/ops/library.h"

namespace rangelens {

Mode modeArgument(const Object& mode);

void addFromArray(Library& library);

} // namespace rangelens
