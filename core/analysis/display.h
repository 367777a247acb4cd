#pragma once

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
};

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
    Display(const Value& value, const Statistics& statistics, Mapping mapping = Mapping::Nominal);
    /// Colours each pixel by its one number in `keys`, which has the value's rows and columns.
    Display(const Value& value, const Value& keys, std::function<Rgba(double)> colourOfKey, std::string name);

    struct Layer {
        /// Changes what has been rendered.
        std::function<void(Range rows, Range columns, Rgba* pixels)> paint;
        /// Further readings. May be null.
        std::function<std::vector<Reading>(Index row, Index column)> probe;
    };
    void addLayer(Layer layer, const std::string& name);

    /// Both are zero if there are no values.
    Index width() const { return plane_.dim(1); }
    Index height() const { return plane_.dim(0); }
    /// The mapping in words: "RGB, 0..255", "label colours".
    const std::string& name() const { return name_; }

    /// Fills `pixels`, row by row, with straight alpha. The cost depends only on the two counts.
    void render(Range rows, Range columns, Rgba* pixels) const;
    /// Empty outside the picture.
    std::vector<Reading> probe(Index row, Index column) const;

private:
    enum class Model : std::uint8_t { Grey, Largest, Rgb, Cmyk, YCbCr, Hsv, Indexed, Keyed };

    /// Reads a channel as `(value - black) * gain`.
    struct Band {
        int channel = 0;
        double black = 0;
        double gain = 1;
    };

    explicit Display(const Value& value);

    void chooseMagnitude(const Statistics& statistics);
    bool chooseIndexed(const Value& value, Mapping mapping);
    void chooseModel(const Value& value);
    void chooseLevels(const Value& value, const Statistics& statistics, Mapping mapping);
    void chooseAlpha(const Value& value, const Statistics& statistics);
    Rgba colourOf(const double* pixel) const;

    /// Rows, columns, channels.
    Array plane_;
    /// What is drawn: the plane, or its keys.
    Array drawn_;
    std::vector<std::string> channels_;
    Model model_ = Model::Grey;
    std::vector<Band> bands_;
    std::optional<Band> alpha_;
    std::vector<Rgba> palette_;
    std::function<Rgba(double)> colourOfKey_;
    std::vector<Layer> layers_;
    std::string name_;
};

} // namespace rangelens
