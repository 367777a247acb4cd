#pragma once

#include "core/array/value.h"

#include <cstdint>
#include <string>
#include <vector>

/// Reading a mask as one label per pixel, and counting those.
namespace rangelens {

enum class LabelCoding : std::uint8_t {
    /// One channel, or the same in all.
    Ids,
    /// A label is 0xRRGGBB, whatever the order and the scale of the channels.
    Colours,
    /// A label is the position of the largest channel.
    OneHot,
};

struct LabelMap {
    /// An ndarray with the mask's axes, but one position along C. It shares the mask's memory where it can.
    Value ids;
    LabelCoding coding = LabelCoding::Ids;

    /// "15", "0.0588" or "(128, 0, 0)".
    std::string textOf(double label, int digits = 3) const;
};

/// With `wasColours`, three equal channels are a colour too, as in a crop that shows only black.
LabelMap labelMapOf(const Value& mask, bool wasColours = false);

/// The pixels that have one label in a first array and another in a second.
struct LabelPair {
    double before = 0;
    double after = 0;
    Index pixels = 0;
};

/// No more than this many labels, or pairs of them, are told apart.
constexpr std::size_t mostLabels = 1 << 16;

/// In rising order, without NaN. The shapes are equal. Where the arrays share their codes, no pixel is read again.
std::vector<LabelPair> countPairs(const Array& before, const Array& after);

} // namespace rangelens
