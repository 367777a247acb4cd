#pragma once

#include "core/array/value.h"

namespace rangelens {

/// `Image.fromarray`. A mode that does not suit the dtype reads the array's bytes as if it did.
Value pilFromArray(const Value& array, std::optional<Mode> mode = {});

} // namespace rangelens
