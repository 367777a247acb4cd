#include "core/analysis/statistics.h"

#include "core/analysis/binning.h"
#include "core/analysis/scanned_statistics.h"
#include "core/array/parallel.h"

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

} // namespace

std::optional<Interval> Statistics::range() const {
    std::optional<Interval> all;
    for (const ChannelStatistics& channel : channels) {
        if (all && channel.range)
            all = {std::min(all->low, channel.range->low), std::max(all->high, channel.range->high)};
        else if (channel.range)
            all = channel.range;
    }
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
    const Index count = axis ? value.array.dim(*axis) : 1;
    const bool isEmpty = value.array.size() == 0;
    const auto tallies = isEmpty ? std::nullopt : tally(value.array, axis);
    Statistics statistics{std::vector<ChannelStatistics>(count)};
    const Index channelsPerJob = tallies ? 8 : 1;
    parallelFor(count, channelsPerJob, [&](Index begin, Index end) {
        for (Index c = begin; c < end; ++c) {
            ChannelStatistics& channel = statistics.channels[c];
            if (tallies)
                channel = talliedStatistics((*tallies)[c]);
            else if (!isEmpty)
                channel = scannedStatistics(axis ? value.array.selected(*axis, c) : value.array);
            channel.name = c < std::ssize(value.meaning.channels) ? value.meaning.channels[c].name : std::to_string(c);
        }
    });
    return statistics;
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
        const auto* flags = static_cast<const bool*>(values);
        parts[part] += std::count(flags, flags + count, true);
    });
    return std::accumulate(parts.begin(), parts.end(), Index{0});
}

} // namespace rangelens
