#pragma once

#include "core/array/interval.h"

#include <cstdint>
#include <string_view>

namespace rangelens {

/// What the numbers are nominally, whatever this picture happens to contain.
enum class Scale : std::uint8_t { Unknown, Labels, Unit, Signed, Bytes, Words, Standardised, Other };

/// For a badge: "0..255", "0..1", "-1..1", "0..65535", "standardised", "labels"; empty for Unknown and Other.
std::string_view nameOf(Scale scale);

/// `Close` is for naming a scale. `Loose` is for judging: it allows for a change of brightness, or for dividing by a
/// figure from the picture.
enum class Fit : std::uint8_t { Close, Loose };

/// The scale on which black and white lie at the ends of `range`, in either order.
Scale scaleOf(Interval range, Fit fit);

} // namespace rangelens
