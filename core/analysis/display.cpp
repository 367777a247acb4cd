#include "core/analysis/display.h"

#include "core/analysis/axes.h"
#include "core/analysis/badges.h"
#include "core/array/arithmetic.h"
#include "core/array/parallel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

constexpr Rgba nanColour{255, 0, 255, 255};
constexpr Interval byteLevels{0, 255};

/// A view with the axes rows, columns and channels.
Array planeOf(const Value& value) {
    if (value.array.size() == 0)
        return Array::filled(0, {0, 0, 1}, value.dtype());
    Array array = value.array;
    std::string axes = pictureAxesOf(value);
    for (int axis = array.ndim() - 1; axis >= 0; --axis) {
        if (axes[axis] == 'N') {
            array = array.selected(axis, 0);
            axes.erase(axis, 1);
        }
    }
    for (const char letter : {'H', 'W', 'C'}) {
        if (axes.find(letter) == std::string::npos) {
            const int place = letter == 'H' ? 0 : array.ndim();
            array = array.withNewAxis(place);
            axes.insert(place, 1, letter);
        }
    }
    const auto place = [&](char letter) { return static_cast<int>(axes.find(letter)); };
    return array.permuted({std::min(place('H'), place('W')), std::max(place('H'), place('W')), place('C')});
}

std::uint8_t displayByte(double level) {
    return static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) + 0.5 : 0); // NOLINT(*-incorrect-roundings)
}

Rgba opaqueColour(double red, double green, double blue) {
    return {displayByte(red), displayByte(green), displayByte(blue), 255};
}

/// All three run from 0 to 255.
Rgba colourOfHsv(double hue, double saturation, double brightness) {
    const auto component = [&](double sector) {
        const double turn = std::fmod(sector + hue * 6 / 255, 6);
        return brightness * (1 - saturation / 255 * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0));
    };
    return opaqueColour(component(5), component(3), component(1));
}

bool hasByteMode(const Value& value) {
    return value.kind == Kind::Pil && value.dtype() == DType::UInt8;
}

/// Where black and white lie, if that is known and the dtype can hold them. After an overflow it cannot.
std::optional<Interval> knownLevels(const Value& value, std::size_t channel) {
    if (hasByteMode(value))
        return byteLevels;
    if (value.dtype() == DType::Bool)
        return Interval{0, 1};
    if (channel >= value.meaning.channels.size())
        return {};
    const auto range = value.meaning.nominalRange(channel);
    if (!range || range->low == range->high)
        return {};
    const auto fits = [&](double level) {
        return level > lowestOf(value.dtype()) - 1 && level < highestOf(value.dtype()) + 1;
    };
    return fits(range->low) && fits(range->high) ? range : std::nullopt;
}

/// A constant picture is black if it is zero, and otherwise white.
Interval stretchedLevels(const std::optional<Interval>& range) {
    if (!range || *range == Interval{0, 0})
        return {0, 1};
    return range->low < range->high ? *range : Interval{0, range->high};
}

/// The top of the bin that all but a thousandth of the values stay within.
double bulkTopOf(const ChannelStatistics& channel) {
    const Histogram& histogram = channel.histogram;
    std::size_t bins = histogram.counts.size();
    for (Index spare = channel.finite / 1000; bins > 1 && histogram.counts[bins - 1] <= spare;)
        spare -= histogram.counts[--bins];
    return std::lerp(histogram.low, histogram.high,
                     static_cast<double>(bins) /
                         static_cast<double>(std::max<std::size_t>(1, histogram.counts.size())));
}

/// Sensors put 10 or 12 bits into 16, which would look black over the nominal range. A few hot pixels do not count.
std::optional<Interval> narrowUseOf(const Value& value, const Statistics& statistics) {
    const std::optional<Interval> range = statistics.range();
    const std::optional<Interval> nominal = knownLevels(value, 0);
    if (value.meaning.white.value_or(0) <= 255 || !range || !nominal || range->low == range->high)
        return {};
    const double limit = std::lerp(nominal->low, nominal->high, 0.25);
    if (range->high <= limit)
        return range;
    double top = range->low;
    for (const ChannelStatistics& channel : statistics.channels)
        top = std::max(top, bulkTopOf(channel));
    return top > range->low && top <= limit ? std::optional(Interval{range->low, top}) : std::nullopt;
}

std::string describeLevels(Interval levels) {
    return fmt::format("{}..{}", formatNumber(levels.low), formatNumber(levels.high));
}

} // namespace

Display::Display(const Value& value) : plane_(planeOf(value)), drawn_(plane_) {
    const auto count = static_cast<std::size_t>(plane_.dim(2));
    for (const Channel& channel :
         value.meaning.channels.size() == count ? value.meaning.channels : defaultChannels(plane_.dim(2)))
        channels_.push_back(channel.name);
}

Display::Display(const Value& value, const Value& keys, std::function<Rgba(double)> colourOfKey, std::string name)
    : Display(value) {
    drawn_ = planeOf(keys);
    model_ = Model::Keyed;
    colourOfKey_ = std::move(colourOfKey);
    name_ = std::move(name);
}

Display::Display(const Value& value, const Statistics& statistics, Mapping mapping) : Display(value) {
    if (plane_.size() == 0) {
        name_ = "no values";
        return;
    }
    if (mapping == Mapping::Magnitude) {
        chooseMagnitude(statistics);
    } else if (!chooseIndexed(value, mapping)) {
        chooseModel(value);
        chooseLevels(value, statistics, mapping);
    }
    if (mapping != Mapping::Magnitude)
        chooseAlpha(value, statistics);
    if (plane_.size() < value.array.size())
        name_ += ", first slice";
    if (statistics.nan() > 0)
        name_ += ", NaN in magenta";
}

void Display::addLayer(Layer layer, const std::string& name) {
    layers_.push_back(std::move(layer));
    name_ += ", " + name;
}

void Display::chooseMagnitude(const Statistics& statistics) {
    const Interval levels = stretchedLevels(Interval{0, statistics.range().value_or(Interval{}).high});
    model_ = Model::Largest;
    for (int channel = 0; channel < std::min(plane_.dim(2), mostShownChannels); ++channel)
        bands_.push_back({channel, 0, 255 / levels.high});
    name_ = (bands_.size() > 1 ? "largest channel as grey, " : "grey, ") + describeLevels(levels);
}

bool Display::chooseIndexed(const Value& value, Mapping mapping) {
    const bool isPaletteImage = value.kind == Kind::Pil && (value.mode == Mode::P || value.mode == Mode::PA);
    if (mapping != Mapping::Nominal || !isPaletteImage || !value.info->palette)
        return false;
    model_ = Model::Indexed;
    bands_ = {Band{}};
    palette_ = value.info->palette->colours;
    for (std::size_t i = 0; i < std::min(palette_.size(), value.info->transparency.size()); ++i)
        palette_[i][3] = static_cast<std::uint8_t>(value.info->transparency[i]);
    name_ = "palette colours";
    return true;
}

void Display::chooseModel(const Value& value) {
    const auto choose = [&](Model model, int count, std::string name) {
        model_ = model;
        name_ = std::move(name);
        for (int channel = 0; channel < count; ++channel)
            bands_.push_back({channel});
    };
    const auto isPil = [&](Mode mode) { return value.kind == Kind::Pil && value.mode == mode; };
    if (isPil(Mode::CMYK)) {
        choose(Model::Cmyk, 4, "CMYK");
    } else if (isPil(Mode::YCbCr)) {
        choose(Model::YCbCr, 3, "YCbCr");
    } else if (isPil(Mode::HSV)) {
        choose(Model::Hsv, 3, "HSV");
    } else if (channels_.size() < 3) {
        const bool isWhole = channels_.size() == 1 || channels_[1] == "A";
        choose(Model::Grey, 1, isWhole ? "grey" : "first channel as grey");
    } else if (value.kind != Kind::Pil && channels_[0] == "B" && channels_[2] == "R") {
        choose(Model::Rgb, 3, "BGR");
        std::reverse(bands_.begin(), bands_.end());
    } else {
        choose(Model::Rgb, 3, channels_[0] == "R" || isPil(Mode::RGB) ? "RGB" : "first three channels as RGB");
    }
}

void Display::chooseLevels(const Value& value, const Statistics& statistics, Mapping mapping) {
    const bool isKnown = mapping == Mapping::Nominal && std::all_of(bands_.begin(), bands_.end(), [&](Band band) {
                             return knownLevels(value, band.channel).has_value();
                         });
    const std::optional<Interval> used = isKnown ? narrowUseOf(value, statistics) : std::nullopt;
    const bool isNominal = isKnown && !used;
    const Interval stretched = used.value_or(stretchedLevels(statistics.range()));
    std::vector<Interval> levels;
    for (Band& band : bands_) {
        levels.push_back(isNominal ? knownLevels(value, band.channel).value_or(stretched) : stretched);
        band = {band.channel, levels.back().low, 255 / (levels.back().high - levels.back().low)};
    }
    if (!isNominal)
        name_ += ", stretched over " + describeLevels(stretched);
    else if (std::equal(levels.begin() + 1, levels.end(), levels.begin()))
        name_ += ", " + describeLevels(levels.front());
    else
        name_ += ", each channel's nominal range";
}

void Display::chooseAlpha(const Value& value, const Statistics& statistics) {
    const std::size_t last = channels_.size() - 1;
    if ((last != 1 && last != 3) || channels_[last] != "A")
        return;
    const Interval levels = knownLevels(value, last).value_or(stretchedLevels(statistics.range()));
    alpha_ = Band{static_cast<int>(last), levels.low, 255 / (levels.high - levels.low)};
    name_ += ", with alpha";
}

Rgba Display::colourOf(const double* pixel) const {
    const auto read = [&](const Band& band) { return (pixel[band.channel] - band.black) * band.gain; };
    std::array<double, mostShownChannels> levels{};
    for (std::size_t i = 0; i < bands_.size(); ++i) {
        if (std::isnan(pixel[bands_[i].channel]))
            return nanColour;
        levels[i] = read(bands_[i]);
    }
    const auto [first, second, third, fourth] = levels;
    Rgba colour{};
    switch (model_) {
    case Model::Grey: colour = opaqueColour(first, first, first); break;
    case Model::Largest: colour = colourOfHsv(0, 0, std::min(255.0, std::max({first, second, third, fourth}))); break;
    case Model::Rgb: colour = opaqueColour(first, second, third); break;
    case Model::Hsv: colour = colourOfHsv(first, second, third); break;
    case Model::Cmyk: {
        const double light = 1 - fourth / 255;
        colour = opaqueColour((255 - first) * light, (255 - second) * light, (255 - third) * light);
        break;
    }
    case Model::YCbCr:
        colour = opaqueColour(first + 1.402 * (third - 128), first - 0.344 * (second - 128) - 0.714 * (third - 128),
                              first + 1.772 * (second - 128));
        break;
    case Model::Keyed: colour = colourOfKey_(*pixel); break;
    case Model::Indexed: {
        const double label = std::round(first);
        const bool isListed = label >= 0 && label < static_cast<double>(palette_.size());
        colour = isListed ? palette_[static_cast<std::size_t>(label)] : Rgba{0, 0, 0, 255};
        break;
    }
    }
    if (alpha_)
        colour[3] = displayByte(read(*alpha_));
    return colour;
}

void Display::render(Range rows, Range columns, Rgba* pixels) const {
    if (rows.count == 0 || columns.count == 0)
        return;
    const Index depth = std::min(drawn_.dim(2), mostShownChannels);
    const Array visible = drawn_.sliced(0, rows).sliced(1, columns).sliced(2, {0, depth});
    // Strips of this many pixels stay in the cache as doubles.
    const Index stripRows = std::max<Index>(1, 32768 / columns.count);
    parallelFor((rows.count + stripRows - 1) / stripRows, 1, [&](Index begin, Index end) {
        for (Index top = begin * stripRows; top < std::min(end * stripRows, rows.count); top += stripRows) {
            const Index count = std::min(stripRows, rows.count - top);
            const Array strip = cast(visible.sliced(0, {top, count}), DType::Float64).contiguous();
            const auto* values = strip.data<double>();
            for (Index i = 0; i < count * columns.count; ++i)
                pixels[top * columns.count + i] = colourOf(values + i * depth);
        }
    });
    for (const Layer& layer : layers_)
        layer.paint(rows, columns, pixels);
}

std::vector<Reading> Display::probe(Index row, Index column) const {
    if (row < 0 || row >= height() || column < 0 || column >= width())
        return {};
    const Array pixel = plane_.selected(0, row).selected(0, column).contiguous();
    const std::vector<double> values = pixel.toDoubles();
    std::vector<Reading> readings;
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::string text;
        switch (pixel.dtype()) {
        case DType::Bool: text = values[i] != 0 ? "True" : "False"; break;
        case DType::Int64: text = std::to_string(pixel.data<std::int64_t>()[i]); break;
        case DType::UInt64: text = std::to_string(pixel.data<std::uint64_t>()[i]); break;
        default: text = formatNumber(values[i], 6);
        }
        readings.push_back({channels_[i], std::move(text)});
    }
    for (const Layer& layer : layers_)
        for (Reading& reading : layer.probe ? layer.probe(row, column) : std::vector<Reading>())
            readings.push_back(std::move(reading));
    return readings;
}

} // namespace rangelens
