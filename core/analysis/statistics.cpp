#include "core/analysis/statistics.h"

#include "core/analysis/comparison.h"
#include "core/analysis/statistics/binning.h"
#include "core/analysis/statistics/scanned_statistics.h"
#include "core/array/element.h"
#include "core/array/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

/// Enough neighbouring levels to measure their spacing.
constexpr std::ptrdiff_t talliedExamples = 4096;

/// Takes out what is not finite, and counts it in `figures`.
void keepFinite(Tally& all, ChannelStatistics& figures) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < all.values.size(); ++i) {
        if (std::isfinite(all.values[i])) {
            all.values[kept] = all.values[i];
            all.counts[kept++] = all.counts[i];
        } else {
            (std::isnan(all.values[i]) ? figures.nan : figures.infinite) += all.counts[i];
        }
    }
    all.values.resize(kept);
    all.counts.resize(kept);
}

/// `term` of each value, as often as it occurs.
template <class Term>
double sumOver(const Tally& counted, const Term& term) {
    // Plain sums of a few terms each are quick, and lose next to nothing.
    constexpr std::size_t block = 8;
    long double total = 0;
    for (std::size_t first = 0; first < counted.values.size(); first += block) {
        double sum = 0;
        for (std::size_t i = first; i < std::min(first + block, counted.values.size()); ++i)
            sum += term(counted.values[i]) * static_cast<double>(counted.counts[i]);
        total += sum;
    }
    return static_cast<double>(total);
}

ChannelStatistics talliedStatistics(Tally counted) {
    ChannelStatistics figures;
    const Extremes extremes = extremesOf(counted);
    if (!extremes.areAllFinite())
        keepFinite(counted, figures);
    if (!extremes.finite)
        return figures;
    const auto& [values, counts] = counted;
    const auto [low, high] = *extremes.finite;
    figures.range = extremes.finite;
    figures.finite = std::reduce(counts.begin(), counts.end());
    figures.histogram =
        chooseBins({low, high}, {values.begin(), values.begin() + std::min(std::ssize(values), talliedExamples)});
    const BinFinder binOf(figures.histogram);
    for (std::size_t i = 0; i < values.size(); ++i)
        figures.histogram.counts[binOf(values[i])] += counts[i];

    const double scale = binOf.scale;
    const auto count = static_cast<double>(figures.finite);
    const double mean = low == high ? low * scale : sumOver(counted, [=](double x) { return x * scale; }) / count;
    const double squares = sumOver(counted, [=](double x) { return (x * scale - mean) * (x * scale - mean); });
    figures.mean = mean / scale;
    figures.deviation = std::sqrt(squares / count) / scale;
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
    std::ranges::iota(order, 0);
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
    if (auto tallies = tally(value.array, axis))
        parallelFor(std::ssize(*tallies), 8, [&](Index begin, Index end) {
            for (Index c = begin; c < end; ++c)
                statistics.channels[c] = talliedStatistics(std::move((*tallies)[c]));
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
