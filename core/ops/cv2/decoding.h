#pragma once

#include "core/io/input_file.h"

namespace rangelens {

struct ImreadFlags {
    enum Bit : std::int16_t {
        Unchanged = -1,
        Colour = 1,
        AnyDepth = 2,
        AnyColour = 4,
        IgnoreOrientation = 128,
        Rgb = 256
    };

    int bits = Colour;

    bool has(int bit) const { return bits != Unchanged && (bits & bit) != 0; }
    bool keepsDepth() const { return bits == Unchanged || has(AnyDepth); }
    bool turnsUpright() const { return bits != Unchanged && !has(IgnoreOrientation); }
    /// How many channels come out of a file for which OpenCV counts `stored`.
    Index channelsFor(Index stored) const {
        if (bits == Unchanged)
            return stored;
        return has(Colour | Rgb) || (has(AnyColour) && stored > 1) ? 3 : 1;
    }
};

/// What `cv2.imread` gives, always as HxWxC. Empty where that is None.
std::optional<Value> decodeAsCv2(const InputFile& file, std::string_view content, ImreadFlags flags);

} // namespace rangelens
