#pragma once

#include "core/array/scale.h"
#include "core/array/scan.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rangelens {

/// The opened file that a value comes from.
enum class Source : std::uint8_t { None, File, Mask };
enum class Role : std::uint8_t { Image, Mask };

struct Point {
    double x = 0;
    double y = 0;
};

/// An affine map of the plane. A pixel's centre is at its index plus one half.
struct PixelMap {
    double xx = 1, xy = 0, x0 = 0;
    double yx = 0, yy = 1, y0 = 0;

    Point operator()(Point point) const;
    /// The map that applies `first`, then this one.
    PixelMap after(const PixelMap& first) const;
    PixelMap inverted() const;
};

/// A value of this channel is `gain * original + offset`, leaving rounding and overflow aside. The gain is NaN where
/// no such affine map exists.
struct Channel {
    std::string name;
    double gain = 1;
    double offset = 0;

    /// Notes that every value became `value * factor + shift`.
    void rescale(double factor, double shift) {
        gain *= factor;
        offset = offset * factor + shift;
    }
};

/// What a value's axes and numbers truly stand for, which need not be what the next step takes them for.
struct Meaning {
    Source source = Source::None;
    Role role = Role::Image;
    /// A letter per axis: H, W, C, or N for any other.
    std::string axes;
    /// One per position along C, or one if there is no such axis.
    std::vector<Channel> channels = {Channel{}};
    /// The original value of white, such as 255. Empty where the file does not say, as for floats.
    std::optional<double> white;
    /// From (position along W, position along H) to the pixel of the source. Empty once a reshape has mixed them up.
    std::optional<PixelMap> toSource = PixelMap{};

    /// What a reshape back to `shape` restores, as long as nothing moves in between.
    struct Unfolded {
        Shape shape;
        std::string axes;
        std::optional<PixelMap> toSource;
    };
    std::optional<Unfolded> beforeReshape;

    std::optional<int> axis(char letter) const;
    std::optional<int> channelAxis() const { return axis('C'); }
    /// Where black and white lie now. `low` is black, so it is the larger after an inversion.
    std::optional<Interval> nominalRange(std::size_t channel) const;
    Scale scale() const;

    /// Notes that every value became `value * gain + offset`.
    void rescale(double gain, double offset = 0);
    /// Notes that the values start afresh, as after a threshold or a palette look-up.
    void restart(std::optional<double> newWhite);
    /// Notes that coordinate `t` along the axis was `origin + t * step` before. Only H and W have coordinates.
    void remap(int axisIndex, double origin, double step);
};

/// The likeliest letters for a shape. Tensors lean towards CHW, everything else towards HWC.
std::string guessAxes(const Shape& shape, bool channelsFirst);
/// "L"; "R", "G", "B" and "A"; or numbers.
std::vector<Channel> defaultChannels(Index count);

} // namespace rangelens
