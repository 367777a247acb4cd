#pragma once

#include "core/analysis/alignment.h"
#include "core/program/trace.h"

namespace rangelens {

/// The mask's stage that goes with a stage of the image, or the other way round.
struct Partner {
    int stage = 0;
    Alignment alignment;
    /// A difference here does no harm if later steps make up for it.
    bool endsAligned = false;
};

/// One per stage; all empty without both an image and a mask. The two results go together, as they do in training.
std::vector<std::optional<Partner>> partnersOf(const Trace& trace);

} // namespace rangelens
