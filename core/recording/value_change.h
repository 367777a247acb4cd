#pragma once

#include "core/array/value.h"

#include <optional>
#include <vector>

/// What became of the numbers in a recorded step, told from the values before and after it.
namespace rangelens {

struct ValueChange {
    /// The simpler explanations come first.
    enum class Manner : std::uint8_t {
        /// By `affines`, and into the new dtype as a cast goes: cut to whole numbers, and wrapped around.
        Cast,
        /// By `affines`, but cut off at limits.
        Clipped,
        /// Each number has its replacement, but by no affine map: a gamma curve, a threshold, new class ids.
        LookUp,
    };

    Manner manner = Manner::Cast;
    /// One for all channels, or one for each.
    std::vector<Channel> affines = {Channel{}};
};

/// For two values of one shape. Empty unless each number of `after` follows from the one at its place in `before`.
std::optional<ValueChange> valueChangeBetween(const Value& before, const Value& after);

/// Where the pixels cannot be matched, the factor that is evident from the numbers alone. NaN if none is.
double evidentGain(const Value& before, const Value& after);

} // namespace rangelens
