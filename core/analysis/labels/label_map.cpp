#include "core/analysis/labels/label_map.h"

#include "core/analysis/comparison.h"
#include "core/analysis/number_text.h"
#include "core/analysis/statistics/sample.h"
#include "core/array/arithmetic.h"
#include "core/array/pointwise.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

Array labelChannel(const Value& mask, Index channel) {
    return mask.array.sliced(*mask.meaning.channelAxis(), {channel, 1});
}

/// A channel of a colour, as it was in the file.
Array colourBand(const Value& mask, Index position) {
    const std::vector<Channel>& channels = mask.meaning.channels;
    const auto named = std::ranges::find_if(
        channels, [&](const Channel& channel) { return channel.name == std::string(1, "RGB"[position]); });
    const Index index = named == channels.end() ? position : named - channels.begin();
    if (mask.dtype() == DType::UInt8)
        return labelChannel(mask, index);
    const bool isScaled = isFloat(mask.dtype()) && index < std::ssize(channels) && std::isnormal(channels[index].gain);
    const double gain = isScaled ? channels[index].gain : 1;
    const double offset = isScaled ? channels[index].offset : 0;
    return mapEach<double>(labelChannel(mask, index), [=](double value) {
        const double level = (value - offset) / gain + 0.5;
        return static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) : 0);
    });
}

RANGELENS_VECTORISED void packColours(const std::uint8_t* red, const std::uint8_t* green, const std::uint8_t* blue,
                                      std::int32_t* __restrict colours, Index count) {
    for (Index i = 0; i < count; ++i)
        colours[i] = red[i] << 16 | green[i] << 8 | blue[i];
}

Array packedColours(const std::vector<Array>& bands) {
    const std::vector<Operand> operands = {
        {bands[0], DType::UInt8}, {bands[1], DType::UInt8}, {bands[2], DType::UInt8}};
    return mapValues(operands, DType::Int32, [](const void* const* in, void* out, Index count) {
        const auto band = [&](int position) { return static_cast<const std::uint8_t*>(in[position]); };
        packColours(band(0), band(1), band(2), static_cast<std::int32_t*>(out), count);
    });
}

bool areEqualBands(const Array& left, const Array& right) {
    return extremesOf(combine(Binary::NotEqual, left, right, DType::UInt8)).finite == Interval{};
}

/// Only bands that share their codes are compared, since that is done on their tables.
bool holdsSameLevels(const Array& left, const Array& right) {
    if (!readsSameMemory(Array(left.stored()), Array(right.stored())))
        return false;
    return readsSameMemory(left, right) || areEqualBands(left.reshaped(right.shape()), right);
}

bool isGreyRepeated(const Value& mask) {
    const auto agrees = [&](Index position) {
        const Array first = colourBand(mask, 0);
        const Array other = colourBand(mask, position);
        // Most colour masks show a colour in a sample already.
        constexpr Index sampled = 256;
        return sampleOf(first, sampled) == sampleOf(other, sampled) && areEqualBands(first, other);
    };
    return agrees(1) && agrees(2);
}

/// -1 where no channel is above zero.
Array hottestChannel(const Value& mask) {
    const Shape shape = labelChannel(mask, 0).shape();
    Array largest = Array::filled(0, shape, mask.dtype());
    Array hottest = Array::filled(-1, shape, DType::Int16);
    for (Index channel = 0; channel < lengthAlong(mask, 'C'); ++channel) {
        const Array values = labelChannel(mask, channel);
        const Array wins = combine(Binary::Greater, values, largest, mask.dtype());
        hottest = choose(wins, Array::filled(static_cast<double>(channel), {}, DType::Int16), hottest, DType::Int16);
        largest = choose(wins, values, largest, mask.dtype());
    }
    return hottest;
}

LabelCoding codingOf(const Value& mask, bool wasColours) {
    const Index channels = lengthAlong(mask, 'C');
    const bool hasAlpha = !mask.meaning.channels.empty() && mask.meaning.channels.back().name == "A";
    if (channels < 2 || (channels == 2 && hasAlpha) || mask.array.size() == 0)
        return LabelCoding::Ids;
    if (channels == 2 || channels > 4)
        return LabelCoding::OneHot;
    if (!wasColours && isGreyRepeated(mask))
        return LabelCoding::Ids;
    return mask.meaning.white == 1 ? LabelCoding::OneHot : LabelCoding::Colours;
}

} // namespace

std::string LabelMap::textOf(double label, int digits) const {
    return coding == LabelCoding::Colours ? colourText(label) : formatNumber(label, digits);
}

std::string colourText(double label) {
    const auto colour = static_cast<int>(label);
    return fmt::format("({}, {}, {})", colour >> 16, colour >> 8 & 255, colour & 255);
}

LabelMap labelMapOf(const Value& mask) {
    return labelMapAfter({}, mask);
}

LabelMap labelMapAfter(const LabelMap& input, const Value& mask) {
    LabelMap map{lengthAlong(mask, 'C') > 1 ? mask.sliced(*mask.meaning.channelAxis(), {0, 1}) : mask,
                 codingOf(mask, input.coding == LabelCoding::Colours)};
    map.ids.kind = Kind::NdArray;
    if (map.coding == LabelCoding::Ids)
        return map;
    map.ids.meaning.restart(std::nullopt);
    if (map.coding == LabelCoding::OneHot) {
        map.ids.array = hottestChannel(mask);
        return map;
    }
    map.bands = {colourBand(mask, 0), colourBand(mask, 1), colourBand(mask, 2)};
    const bool isKnown = std::ranges::equal(input.bands, map.bands, holdsSameLevels);
    map.ids.array = isKnown ? input.ids.array.reshaped(map.ids.shape()) : packedColours(map.bands);
    return map;
}

} // namespace rangelens
