#pragma once

#include "core/analysis/display/display_colours.h"
#include "core/analysis/statistics.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace rangelens {

enum class Mapping : std::uint8_t {
    /// What the numbers stand for: palette colours, or black to white over the nominal range. 16-bit data that
    /// stays in the lowest quarter of that range is stretched.
    Nominal,
    /// The lowest value is black and the highest white.
    Stretch,
    /// For a difference: the largest of a pixel's channels, alpha included, from black at zero.
    Magnitude,
    /// What libraries assume of the dtype: 0..1 for floats, the positive range of 16-bit integers, else 0..255.
    DtypeRange,
    /// Each channel's scale and shift are taken back, whatever part of the range is used.
    Undone,
    /// As Matplotlib's `imshow` draws it.
    Imshow,
    /// Only for `displayWith`.
    ToPil,
};

/// How the user wants to see a value.
struct Look {
    Mapping mapping = Mapping::Nominal;
    /// To see one channel alone. It is ignored if there is no such channel.
    std::optional<int> channel = {};
    /// For pictures of one channel.
    ColourMap colourMap = ColourMap::Grey;
    /// Whether values below black and above white get colours of their own.
    bool marksOutOfRange = false;
};

/// A colour that marks special pixels, and what it says of them.
struct Mark {
    Rgba colour;
    std::string text;
};

/// What a picture's colours mean, where that is not plain.
struct ColourKey {
    std::vector<Mark> marks;
    /// Empty without a colour map. It runs over `levels`.
    std::vector<Rgba> ramp;
    Interval levels;
};

/// A view with the axes rows, columns and channels.
Array planeOf(const Value& value);

/// One channel of one pixel.
struct Reading {
    std::string channel;
    /// Integers in full, and others to six digits.
    std::string value;
};

/// A value of any rank and dtype, seen as a picture. It shares the value's memory and never changes it.
///
/// Rows run along the earlier of the H and W axes and columns along the later, so a transposed image looks transposed.
/// Other axes are seen at position 0.
class Display {
public:
    /// Gets pixels row by row.
    using Painter = std::function<void(Range rows, Range columns, Rgba* pixels)>;

    Display(const Value& value, const Statistics& statistics, Mapping mapping = Mapping::Nominal);
    Display(const Value& value, const Statistics& statistics, const Look& look);
    /// Reads `value`, but leaves the colours to `painter`.
    Display(const Value& value, Painter painter, std::string name);

    struct Layer {
        /// Changes what has been rendered.
        Painter paint;
        /// Adds to what the pixel probe shows. May be null.
        std::function<std::vector<Reading>(Index row, Index column)> probe;
    };
    void addLayer(Layer layer, const std::string& name);

    /// Both are zero if there are no values.
    Index width() const { return plane_.dim(1); }
    Index height() const { return plane_.dim(0); }
    /// The mapping in words: "RGB, 0..255", "label colours".
    const std::string& name() const { return name_; }
    const ColourKey& key() const { return key_; }
    const Array& plane() const { return plane_; }
    const std::vector<std::string>& channels() const { return channels_; }

    /// Fills `pixels`, row by row, with straight alpha. The cost depends only on the two counts.
    void render(Range rows, Range columns, Rgba* pixels) const;
    /// Empty outside the picture.
    std::vector<Reading> probe(Index row, Index column) const;
    /// Short numbers to draw inside a pixel of the picture: those of the channels that are shown.
    std::vector<Reading> numbersAt(Index row, Index column) const;

private:
    /// Reads a channel as `(value - black) * gain`.
    struct Band {
        int channel = 0;
        double black = 0;
        double gain = 1;
    };

    explicit Display(const Value& value);

    void chooseMagnitude(const Statistics& statistics);
    bool chooseIndexed(const Value& value);
    void chooseModel(const Value& value);
    void chooseLevels(const Value& value, const Statistics& statistics, Mapping mapping);
    void chooseAlpha(const Value& value, const Statistics& statistics, Mapping mapping);
    void chooseColourMap(ColourMap map);
    void chooseMarks(const Statistics& statistics, bool marksOutOfRange);
    void chooseImshow(const Value& value, const Statistics& statistics);
    void setLevels(Interval levels);
    void paintBands(Range rows, Range columns, Rgba* pixels) const;
    std::vector<Reading> readingsAt(Index row, Index column, int digits) const;

    Array plane_;
    std::vector<std::string> channels_;
    /// The channel that is shown alone.
    std::optional<int> alone_;
    std::vector<Band> bands_;
    std::optional<Band> alpha_;
    Mixing mixing_;
    /// Replaces the three above.
    Painter painter_;
    ColourKey key_;
    std::vector<Layer> layers_;
    std::string name_;
};

} // namespace rangelens
