#pragma once

#include "core/array/value.h"

#include <cstdint>
#include <string>
#include <vector>

/// Reading a mask as one label per pixel.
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
    /// What `ids` were worked out from: the red, green and blue of a colour mask. Else empty.
    std::vector<Array> bands = {};

    /// Enough digits to tell any two labels apart.
    int everyDigit() const { return ids.dtype() == DType::Float64 ? 17 : 9; }

    /// "15", "0.0588" or "(128, 0, 0)".
    std::string textOf(double label, int digits = 3) const;
};

/// "(128, 0, 0)", for a label of a colour mask.
std::string colourText(double label);

LabelMap labelMapOf(const Value& mask);
/// For a stage made from `input`. After colours, three equal channels are a colour too, as in a crop of only black.
LabelMap labelMapAfter(const LabelMap& input, const Value& mask);

} // namespace rangelens
