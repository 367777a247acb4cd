#include "core/analysis/statistics.h"

#include "core/analysis/binning.h"
#include "core/analysis/comparison.h"
#include "core/analysis/interval.h"
#include "core/analysis/scanned_statistics.h"
#include "core/array/element.h"
#include "core/array/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

/// Enough neighbouring levels to measure their spacing.
constexpr std::ptrdiff_t talliedExamples = 4096;

/// The finite values that occur. The others are counted in `figures`.
Tally finitePart(const Tally& all, ChannelStatistics& figures) {
    Tally finite;
    for (std::size_t i = 0; i < all.values.size(); ++i) {
        const double value = all.values[i];
        if (!std::isfinite(value)) {
            (std::isnan(value) ? figures.nan : figures.infinite) += all.counts[i];
        } else if (all.counts[i] > 0) {
            finite.values.push_back(value);
            finite.counts.push_back(all.counts[i]);
            figures.finite += all.counts[i];
        }
    }
    return finite;
}

ChannelStatistics talliedStatistics(const Tally& all) {
    ChannelStatistics figures;
    const auto [values, counts] = finitePart(all, figures);
    if (values.empty())
        return figures;
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    figures.range = {*low, *high};
    figures.histogram =
        chooseBins({*low, *high}, {values.begin(), values.begin() + std::min(std::ssize(values), talliedExamples)});

    const BinFinder binOf(figures.histogram);
    long double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        figures.histogram.counts[binOf(values[i])] += counts[i];
        sum += static_cast<long double>(values[i] * binOf.scale) * counts[i];
    }
    const long double mean = *low == *high ? *low * binOf.scale : sum / figures.finite;
    long double squares = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const long double distance = values[i] * binOf.scale - mean;
        squares += distance * distance * counts[i];
    }
    figures.mean = static_cast<double>(mean / binOf.scale);
    figures.deviation = static_cast<double>(std::sqrt(squares / figures.finite) / binOf.scale);
    return figures;
}

/// In groups, which share a pass over the memory.
void scanChannels(const Array& array, std::optional<int> axis, std::vector<ChannelStatistics>& figures) {
    constexpr Index groupSize = 8;
    const Index count = std::ssize(figures);
    parallelFor((count + groupSize - 1) / groupSize, 1, [&](Index firstGroup, Index lastGroup) {
        for (Index first = firstGroup * groupSize; first < lastGroup * groupSize; first += groupSize) {
            std::vector<Array> channels;
            for (Index c = first; c < std::min(first + groupSize, count); ++c)
                channels.push_back(axis ? array.selected(*axis, c) : array);
            std::ranges::move(scannedStatistics(channels), figures.begin() + first);
        }
    });
}

Statistics withChannelNames(Statistics statistics, const Meaning& meaning) {
    for (std::size_t c = 0; c < statistics.channels.size(); ++c)
        statistics.channels[c].name = c < meaning.channels.size() ? meaning.channels[c].name : std::to_string(c);
    return statistics;
}

/// A view with the channels first, and no axis of length 1.
Array byChannel(const Value& value) {
    const std::optional<int> axis = value.meaning.channelAxis();
    std::vector<int> order(value.ndim());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](int each) { return each == axis; });
    Array view = value.array.permuted(order);
    for (int other = view.ndim() - 1; other >= 0; --other)
        if (view.dim(other) == 1)
            view = view.selected(other, 0);
    return view;
}

/// A run is short enough for a narrow sum, which vectorises better.
RANGELENS_VECTORISED Index countSetFlags(const std::uint8_t* flags, Index count) {
    std::uint16_t sum = 0;
    for (Index i = 0; i < count; ++i)
        sum += flags[i];
    return sum;
}

} // namespace

std::optional<Interval> Statistics::range() const {
    std::optional<Interval> all;
    for (const ChannelStatistics& channel : channels)
        if (channel.range)
            all = hullOf(all.value_or(*channel.range), *channel.range);
    return all;
}

Index Statistics::nan() const {
    return std::accumulate(channels.begin(), channels.end(), Index{0},
                           [](Index sum, const ChannelStatistics& channel) { return sum + channel.nan; });
}

Index Statistics::infinite() const {
    return std::accumulate(channels.begin(), channels.end(), Index{0},
                           [](Index sum, const ChannelStatistics& channel) { return sum + channel.infinite; });
}

Statistics statisticsOf(const Value& value) {
    const std::optional<int> axis = value.meaning.channelAxis();
    Statistics statistics{std::vector<ChannelStatistics>(lengthAlong(value, 'C'))};
    if (const auto tallies = tally(value.array, axis))
        parallelFor(std::ssize(*tallies), 8, [&](Index begin, Index end) {
            std::transform(tallies->begin() + begin, tallies->begin() + end, statistics.channels.begin() + begin,
                           talliedStatistics);
        });
    else if (value.array.size() > 0)
        scanChannels(value.array, axis, statistics.channels);
    return withChannelNames(std::move(statistics), value.meaning);
}

Statistics statisticsAfter(const Value& input, const Statistics& known, const Value& value) {
    if (input.array.stored().buffer != value.array.stored().buffer ||
        input.array.table().buffer != value.array.table().buffer)
        return statisticsOf(value);
    const Array before = byChannel(input);
    const Array after = byChannel(value);
    const bool keepsChannels = lengthAlong(input, 'C') == lengthAlong(value, 'C') && before.shape() == after.shape() &&
                               readsSameMemory(before, after);
    return keepsChannels ? withChannelNames(known, value.meaning) : statisticsOf(value);
}

Index countNonZero(const Value& value) {
    // By channel, since that is how the pixels have been counted already.
    if (const auto tallies = tally(value.array, value.meaning.channelAxis())) {
        Index total = 0;
        for (const auto& [values, counts] : *tallies)
            total = std::inner_product(values.begin(), values.end(), counts.begin(), total, std::plus(),
                                       [](double number, Index count) { return number != 0 ? count : 0; });
        return total;
    }
    const Scan scan(value.array);
    std::vector<Index> parts(scan.parts());
    scan.run(DType::Bool, [&](Index part, const void* values, Index count) {
        parts[part] += countSetFlags(static_cast<const std::uint8_t*>(values), count);
    });
    return std::accumulate(parts.begin(), parts.end(), Index{0});
}

} // namespace rangelens
