#include "core/analysis/label_map.h"

#include "core/analysis/badges.h"
#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"
#include "core/array/pointwise.h"
#include "core/array/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace rangelens {
namespace {

Array labelChannel(const Value& mask, Index channel) {
    return mask.array.sliced(*mask.meaning.channelAxis(), {channel, 1});
}

/// A channel of a colour, as it was in the file.
Array colourBand(const Value& mask, Index position) {
    const std::vector<Channel>& channels = mask.meaning.channels;
    const auto named = std::find_if(channels.begin(), channels.end(), [&](const Channel& channel) {
        return channel.name == std::string(1, "RGB"[position]);
    });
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

Array packedColours(const Value& mask) {
    std::vector<Operand> bands;
    bands.reserve(3);
    for (Index position = 0; position < 3; ++position)
        bands.push_back({colourBand(mask, position), DType::UInt8});
    return mapValues(bands, DType::Int32, [](const void* const* in, void* out, Index count) {
        const auto band = [&](int position) { return static_cast<const std::uint8_t*>(in[position]); };
        for (Index i = 0; i < count; ++i)
            static_cast<std::int32_t*>(out)[i] = band(0)[i] << 16 | band(1)[i] << 8 | band(2)[i];
    });
}

bool isGreyRepeated(const Value& mask) {
    const auto agrees = [&](Index position) {
        const Array differs = combine(Binary::NotEqual, colourBand(mask, 0), colourBand(mask, position), DType::UInt8);
        return extremesOf(differs).finite.value_or(Interval{}).high == 0;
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

class PairCounter {
public:
    void add(double before, double after, Index pixels) {
        if (pixels == 0 || std::isnan(before) || std::isnan(after))
            return;
        // Adding zero makes -0 and 0 one label.
        const std::pair key(before + 0.0, after + 0.0);
        if (counts_.size() < mostLabels || counts_.contains(key))
            counts_[key] += pixels;
    }

    void addRuns(const double* before, const double* after, Index count) {
        for (Index start = 0, end = 1; start < count; start = end++) {
            while (end < count && before[end] == before[start] && after[end] == after[start])
                ++end;
            add(before[start], after[start], end - start);
        }
    }

    std::vector<LabelPair> pairs() const {
        std::vector<LabelPair> all;
        all.reserve(counts_.size());
        for (const auto& [key, pixels] : counts_)
            all.push_back({key.first, key.second, pixels});
        return all;
    }

private:
    std::map<std::pair<double, double>, Index> counts_;
};

bool countByCodes(const Array& before, const Array& after, PairCounter& counter) {
    if (before.stored().buffer != after.stored().buffer || !(before.stored().layout == after.stored().layout))
        return false;
    const auto first = tally(before, std::nullopt);
    const auto second = tally(after, std::nullopt);
    if (!first || !second || first->front().counts != second->front().counts)
        return false;
    for (std::size_t code = 0; code < first->front().counts.size(); ++code)
        counter.add(first->front().values[code], second->front().values[code], first->front().counts[code]);
    return true;
}

void countByPixels(const Array& before, const Array& after, PairCounter& counter) {
    constexpr Index pixelsAtOnce = 1 << 15;
    if (before.size() <= pixelsAtOnce) {
        const auto numbers = [](const Array& array) { return cast(array, DType::Float64).contiguous(); };
        counter.addRuns(numbers(before).data<double>(), numbers(after).data<double>(), before.size());
        return;
    }
    int axis = 0;
    while (before.dim(axis) == 1)
        ++axis;
    const Index step = std::max<Index>(before.dim(axis) * pixelsAtOnce / before.size(), 1);
    for (Index start = 0; start < before.dim(axis); start += step) {
        const Range part{start, std::min(step, before.dim(axis) - start)};
        countByPixels(before.sliced(axis, part), after.sliced(axis, part), counter);
    }
}

} // namespace

std::string LabelMap::textOf(double label, int digits) const {
    if (coding != LabelCoding::Colours)
        return formatNumber(label, digits);
    const auto colour = static_cast<int>(label);
    return fmt::format("({}, {}, {})", colour >> 16, colour >> 8 & 255, colour & 255);
}

LabelMap labelMapOf(const Value& mask, bool wasColours) {
    LabelMap map{lengthAlong(mask, 'C') > 1 ? mask.sliced(*mask.meaning.channelAxis(), {0, 1}) : mask,
                 codingOf(mask, wasColours)};
    map.ids.kind = Kind::NdArray;
    if (map.coding != LabelCoding::Ids) {
        map.ids.array = map.coding == LabelCoding::Colours ? packedColours(mask) : hottestChannel(mask);
        map.ids.meaning.restart(std::nullopt);
    }
    return map;
}

std::vector<LabelPair> countPairs(const Array& before, const Array& after) {
    PairCounter counter;
    if (before.size() > 0 && !countByCodes(before, after, counter))
        countByPixels(before, after, counter);
    return counter.pairs();
}

} // namespace rangelens
