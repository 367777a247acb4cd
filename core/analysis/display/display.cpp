#include "core/analysis/display/display.h"

#include "core/analysis/axes.h"
#include "core/analysis/comparison.h"
#include "core/analysis/display/chart_scales.h"
#include "core/analysis/number_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

constexpr Interval byteLevels{0, 255};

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

/// A constant picture has its own grey within 0..1, and otherwise is white.
Interval stretchedLevels(const std::optional<Interval>& range) {
    if (!range || (range->low == range->high && range->low >= 0 && range->low <= 1))
        return {0, 1};
    return range->low < range->high ? *range : Interval{0, range->high};
}

/// The 99.9th percentile, rounded up to the edge of its bin.
double bulkTopOf(const ChannelStatistics& channel) {
    const Histogram& histogram = channel.histogram;
    std::size_t bins = histogram.counts.size();
    for (Index spare = channel.finite / 1000; bins > 1 && histogram.counts[bins - 1] <= spare;)
        spare -= histogram.counts[--bins];
    return bins == 0 ? histogram.low : binEdge(histogram, bins);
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

Interval levelsOfDtype(DType dtype) {
    if (isFloat(dtype) || dtype == DType::Bool)
        return {0, 1};
    return byteSize(dtype) <= 2 ? Interval{0, highestOf(dtype)} : byteLevels;
}

/// `imshow` takes these as arrays, and has Pillow convert the other modes to RGBA.
bool isArrayToImshow(const Value& value) {
    return value.kind != Kind::Pil || value.mode == Mode::L || value.mode == Mode::RGB || value.mode == Mode::RGBA ||
           value.dtype() == DType::UInt16;
}

} // namespace

Display::Display(const Value& value) : plane_(planeOf(value)) {
    const auto count = static_cast<std::size_t>(plane_.dim(2));
    for (const Channel& channel :
         value.meaning.channels.size() == count ? value.meaning.channels : defaultChannels(plane_.dim(2)))
        channels_.push_back(channel.name);
}

Display::Display(const Value& value, Painter painter, std::string name) : Display(value) {
    painter_ = std::move(painter);
    name_ = std::move(name);
}

Display::Display(const Value& value, const Statistics& statistics, Mapping mapping)
    : Display(value, statistics, Look{mapping}) {}

Display::Display(const Value& value, const Statistics& statistics, const Look& look) : Display(value) {
    if (plane_.size() == 0) {
        name_ = "no values";
        return;
    }
    if (look.channel && channels_.size() > 1 && *look.channel < std::ssize(channels_))
        alone_ = look.channel;
    if (look.mapping == Mapping::Magnitude) {
        chooseMagnitude(statistics);
    } else if (look.mapping == Mapping::Imshow) {
        chooseImshow(value, statistics);
    } else {
        if (look.mapping != Mapping::Nominal || look.colourMap != ColourMap::Grey || !chooseIndexed(value)) {
            chooseModel(value);
            chooseLevels(value, statistics, look.mapping);
            chooseColourMap(look.colourMap);
        }
        chooseAlpha(value, statistics, look.mapping);
    }
    if (plane_.size() < value.array.size())
        name_ += ", first slice";
    if (look.mapping != Mapping::Imshow)
        chooseMarks(statistics, look.marksOutOfRange);
}

void Display::addLayer(Layer layer, const std::string& name) {
    layers_.push_back(std::move(layer));
    name_ += ", " + name;
}

void Display::chooseMagnitude(const Statistics& statistics) {
    const Interval levels = stretchedLevels(Interval{0, statistics.range().value_or(Interval{}).high});
    mixing_.model = ColourModel::Largest;
    for (int channel = 0; channel < std::min(plane_.dim(2), mostShownChannels); ++channel)
        bands_.push_back({channel, 0, 255 / levels.high});
    name_ = (bands_.size() > 1 ? "largest channel as grey, " : "grey, ") + describeLevels(levels);
}

bool Display::chooseIndexed(const Value& value) {
    if (alone_ || !holdsIndices(value) || !value.info->palette)
        return false;
    bands_ = {Band{}};
    mixing_.ramp = value.info->palette->colours;
    for (std::size_t i = 0; i < std::min(mixing_.ramp.size(), value.info->transparency.size()); ++i)
        mixing_.ramp[i][3] = static_cast<std::uint8_t>(value.info->transparency[i]);
    mixing_.ramp.resize(rampLength, {0, 0, 0, 255});
    name_ = "palette colours";
    return true;
}

void Display::chooseModel(const Value& value) {
    const auto choose = [&](ColourModel model, int count, std::string name) {
        mixing_.model = model;
        name_ = std::move(name);
        for (int channel = 0; channel < count; ++channel)
            bands_.push_back({channel});
    };
    const auto isPil = [&](Mode mode) { return value.kind == Kind::Pil && value.mode == mode; };
    if (alone_) {
        bands_ = {{*alone_}};
        name_ = channels_[*alone_] + " alone";
    } else if (isPil(Mode::CMYK)) {
        choose(ColourModel::Cmyk, 4, "CMYK");
    } else if (isPil(Mode::YCbCr)) {
        choose(ColourModel::YCbCr, 3, "YCbCr");
    } else if (isPil(Mode::HSV)) {
        choose(ColourModel::Hsv, 3, "HSV");
    } else if (channels_.size() < 3) {
        const bool isWhole = channels_.size() == 1 || channels_[1] == "A";
        choose(ColourModel::Ramp, 1, isWhole ? "grey" : "first channel as grey");
    } else if (value.kind != Kind::Pil && channels_[0] == "B" && channels_[2] == "R") {
        choose(ColourModel::Rgb, 3, "BGR");
        std::ranges::reverse(bands_);
    } else {
        choose(ColourModel::Rgb, 3, channels_[0] == "R" || isPil(Mode::RGB) ? "RGB" : "first three channels as RGB");
    }
}

void Display::setLevels(Interval levels) {
    for (Band& band : bands_)
        band = {band.channel, levels.low, 255 / (levels.high - levels.low)};
    key_.levels = levels;
}

void Display::chooseLevels(const Value& value, const Statistics& statistics, Mapping mapping) {
    if (mapping == Mapping::DtypeRange) {
        setLevels(levelsOfDtype(value.dtype()));
        name_ += fmt::format(", nominal range of {}, {}", nameOf(value.dtype()), describeLevels(key_.levels));
        return;
    }
    const bool isKnown = mapping != Mapping::Stretch && std::ranges::all_of(bands_, [&](Band band) {
                             return knownLevels(value, band.channel).has_value();
                         });
    const auto used = isKnown && mapping == Mapping::Nominal ? narrowUseOf(value, statistics) : std::nullopt;
    if (!isKnown || used) {
        const bool isOwn = alone_ && *alone_ < std::ssize(statistics.channels);
        setLevels(used.value_or(stretchedLevels(isOwn ? statistics.channels[*alone_].range : statistics.range())));
        name_ += (mapping == Mapping::Undone ? ", no known scale to undo, stretched over " : ", stretched over ") +
                 describeLevels(key_.levels);
        return;
    }
    key_.levels = *knownLevels(value, bands_.front().channel);
    bool isShared = true;
    for (Band& band : bands_) {
        const Interval levels = *knownLevels(value, band.channel);
        band = {band.channel, levels.low, 255 / (levels.high - levels.low)};
        isShared = isShared && levels == key_.levels;
    }
    if (!isShared || mapping == Mapping::Undone)
        name_ += ", normalisation undone";
    if (isShared)
        name_ += ", " + describeLevels(key_.levels);
}

void Display::chooseAlpha(const Value& value, const Statistics& statistics, Mapping mapping) {
    const std::size_t last = channels_.size() - 1;
    if (alone_ || (last != 1 && last != 3) || channels_[last] != "A")
        return;
    const Interval levels = mapping == Mapping::DtypeRange
                                ? levelsOfDtype(value.dtype())
                                : knownLevels(value, last).value_or(stretchedLevels(statistics.range()));
    alpha_ = Band{static_cast<int>(last), levels.low, 255 / (levels.high - levels.low)};
    name_ += ", with alpha";
}

void Display::chooseColourMap(ColourMap map) {
    if (bands_.size() != 1 || map == ColourMap::Grey)
        return;
    key_.ramp = mixing_.ramp = rampOf(map);
    const std::string_view grey = "grey";
    if (const std::size_t at = name_.find(grey); at != std::string::npos)
        name_.replace(at, grey.size(), nameOf(map));
    else
        name_ += fmt::format(", in {}", nameOf(map));
}

void Display::chooseMarks(const Statistics& statistics, bool marksOutOfRange) {
    if (statistics.nan() > 0) {
        key_.marks.push_back({nanColour, "NaN"});
        name_ += ", NaN in magenta";
    }
    if (statistics.infinite() > 0)
        key_.marks.push_back({infinityColour, "infinite"});
    if (!marksOutOfRange)
        return;
    int faults = 0;
    for (const Band& band : bands_)
        if (band.channel < std::ssize(statistics.channels))
            if (const std::optional<Interval>& range = statistics.channels[band.channel].range)
                faults |= shadeOf(range->low, band.black, band.gain) | shadeOf(range->high, band.black, band.gain);
    mixing_.marked |= shadeBelow | shadeAbove;
    if ((faults & shadeBelow) != 0)
        key_.marks.push_back({belowColour, "below range"});
    if ((faults & shadeAbove) != 0)
        key_.marks.push_back({aboveColour, "above range"});
}

void Display::chooseImshow(const Value& value, const Statistics& statistics) {
    mixing_.hidesMarked = true;
    if (!alone_ && !isArrayToImshow(value)) {
        if (!chooseIndexed(value))
            chooseModel(value);
        setLevels(value.dtype() == DType::Bool ? Interval{0, 1} : byteLevels);
        chooseAlpha(value, statistics, Mapping::Nominal);
        name_ = "plt.imshow would: converted to RGBA";
    } else if (alone_ || channels_.size() < 3) {
        bands_ = {{alone_.value_or(0)}};
        const bool isListed = bands_[0].channel < std::ssize(statistics.channels);
        const Interval range =
            (isListed ? statistics.channels[bands_[0].channel].range : statistics.range()).value_or(Interval{});
        setLevels(range.low < range.high ? range : Interval{range.low, range.low + 1});
        key_.ramp = mixing_.ramp = rampOf(ColourMap::Viridis);
        name_ = "plt.imshow would: viridis over " + describeLevels(range);
    } else {
        mixing_.model = ColourModel::Rgb;
        bands_ = {{0}, {1}, {2}};
        setLevels(isFloat(value.dtype()) ? Interval{0, 1} : byteLevels);
        if (channels_.size() == 4)
            alpha_ = Band{3, 0, bands_[0].gain};
        name_ = "plt.imshow would: clipped to " + describeLevels(key_.levels);
    }
    if (!alone_ && value.meaning.channelAxis().value_or(value.ndim() - 1) != value.ndim() - 1)
        name_ += ", once the channels are last";
}

} // namespace rangelens
