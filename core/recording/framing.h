#pragma once

#include "core/array/value.h"

#include <optional>
#include <string>
#include <vector>

/// Where the pixels went in a recorded step that changed the picture's frame.
namespace rangelens {

struct Framing {
    /// As `Meaning::toSource`, for the step's output.
    std::optional<PixelMap> toSource;
    std::vector<std::string> moves;
};

/// A crop or a padding, perhaps mirrored, that holds in every pixel. Empty unless there is exactly one.
std::optional<Framing> exactFraming(const Value& before, const Value& after);

/// The whole picture at any size, perhaps mirrored, told from its coarse shape. It may be off by a few pixels.
std::optional<Framing> roughFraming(const Value& before, const Value& after);

} // namespace rangelens
