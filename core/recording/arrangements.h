#pragma once

#include "core/array/value.h"
#include "core/ops/effect.h"

#include <string>
#include <vector>

namespace rangelens {

/// A step's input with its values moved as the step may have moved them.
struct Arrangement {
    Value value;
    /// What was done, in words.
    std::vector<std::string> moves = {};
    Move move = Move::Other;
};

/// The four ways to mirror a value, itself first.
std::vector<Arrangement> mirroringsOf(const Arrangement& arrangement);

/// The usual ways to give `before` the shape of `after` with every pixel kept: by moving axes, mirroring, choosing
/// channels, changing the mode or reshaping. The plainest come first.
std::vector<Arrangement> arrangementsOf(const Value& before, const Value& after);

} // namespace rangelens
