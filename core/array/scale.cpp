#include "core/array/scale.h"

#include <cmath>

namespace rangelens {
namespace {

/// As a share of the range. Dividing by 256 instead of 255, or by 128 instead of 127.5, means the same scale.
constexpr double closeSlack = 0.01;
/// As shares of white: what the usual augmentations and a division by the picture's maximum leave of black and white.
constexpr double lowestLooseBlack = -0.15;
constexpr Interval looseWhite = {0.5, 1.6};
/// The length of 0..1 after dividing by a std of 2 down to 0.025.
constexpr Interval standardisedLength = {0.5, 40};

} // namespace

std::string_view nameOf(Scale scale) {
    switch (scale) {
    case Scale::Labels: return "labels";
    case Scale::Unit: return "0..1";
    case Scale::Signed: return "-1..1";
    case Scale::Bytes: return "0..255";
    case Scale::Words: return "0..65535";
    case Scale::Standardised: return "standardised";
    default: return "";
    }
}

Scale scaleOf(Interval range, Fit fit) {
    const auto [low, high] = std::minmax(range.low, range.high);
    const auto spans = [&](double black, double white) {
        if (fit == Fit::Loose && black == 0)
            return low >= lowestLooseBlack * white && looseWhite.contains(high / white);
        return std::max(std::abs(low - black), std::abs(high - white)) <= closeSlack * (white - black);
    };
    if (spans(0, 1))
        return Scale::Unit;
    if (spans(-1, 1))
        return Scale::Signed;
    if (spans(0, 255))
        return Scale::Bytes;
    if (spans(0, 65535))
        return Scale::Words;
    return range.low < 0 && range.high > 0 && standardisedLength.contains(high - low) ? Scale::Standardised
                                                                                      : Scale::Other;
}

} // namespace rangelens
