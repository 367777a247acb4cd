#pragma once

#include "core/findings/chain.h"

/// The damage that blending does to a mask without leaving a new value behind.
namespace rangelens {

/// Bools in the shape of `after`, true where a pixel has a class that `before` has nowhere near it. Empty if none has.
std::optional<Array> strayPixels(const Link& before, const Link& after);

/// A step that gave blends of two classes to one of them unevenly.
struct UnevenCut {
    const Link* link = nullptr;
    /// Whether the class with the higher label gained the edge.
    bool grows = false;
};

/// Empty if the cut is near the middle, or `blended` does not have two classes.
std::optional<UnevenCut> unevenCutAfter(const Chain& chain, const Link& blended);

} // namespace rangelens
