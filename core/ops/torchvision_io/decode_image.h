#pragma once

#include "core/ops/library.h"

namespace rangelens {

void addDecodeImage(Library& library);

} // namespace rangelens
