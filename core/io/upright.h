#pragma once

#include "core/array/value.h"

namespace rangelens {

/// A view of an HxW or HxWxC image, turned and mirrored as the EXIF orientation asks.
Value turnedUpright(Value image, int orientation);

} // namespace rangelens
