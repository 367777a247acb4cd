#pragma once

#include "core/array/layout.h"

#include <functional>

namespace rangelens {

/// Calls `body(begin, end)` over 0..count on all cores, in pieces of about `grain` or more. One piece runs in place.
void parallelFor(Index count, Index grain, const std::function<void(Index begin, Index end)>& body);

} // namespace rangelens
