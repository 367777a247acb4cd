#include "core/analysis/statistics/scanned_statistics.h"

#include "core/analysis/statistics/binning.h"
#include "core/analysis/statistics/sample.h"
#include "core/array/element.h"
#include "core/array/planes.h"
#include "core/array/runs.h"

#include <array>
#include <cmath>

namespace rangelens {
namespace {

constexpr Index sampledExamples = 2048;
/// Sums are kept in a fixed number of lanes, so that they round alike on every processor. The type is spelt out
/// because GCC vectorises a plain loop over the lanes only in part.
using Lanes = double __attribute__((vector_size(32)));
constexpr int laneCount = 4;
/// Neighbours often share a bin, and increments of one counter stall each other.
constexpr int counterSets = 4;

/// What one part of a scan has seen. The sums are of scaled distances from the pivot.
struct PartTotals {
    long double sum = 0;
    long double squares = 0;
    Index nan = 0;
    Index infinite = 0;
    // The padding keeps a bin's counters from looking like one address to the processor.
    std::array<std::array<std::uint32_t, maxBins + 8>, counterSets> counts{};
};

template <class T>
RANGELENS_VECTORISED void addMoments(const T* values, Index count, double scale, double pivot, PartTotals& totals) {
    Lanes sums{};
    Lanes squares{};
    Index i = 0;
    for (; i + 2 * laneCount <= count; i += 2 * laneCount) {
        const Lanes first = Lanes{values[i], values[i + 1], values[i + 2], values[i + 3]} * scale - pivot;
        const Lanes second = Lanes{values[i + 4], values[i + 5], values[i + 6], values[i + 7]} * scale - pivot;
        sums += first + second;
        squares += first * first + second * second;
    }
    for (int lane = 0; lane < laneCount; ++lane) {
        totals.sum += sums[lane];
        totals.squares += squares[lane];
    }
    for (; i < count; ++i) {
        const double distance = values[i] * scale - pivot;
        totals.sum += distance;
        totals.squares += distance * distance;
    }
}

template <class T>
RANGELENS_WIDELY_VECTORISED void addToBins(const T* values, Index count, BinFinder binOf, PartTotals& totals) {
    std::array<std::uint32_t, Runs::longest> bins; // NOLINT(*-member-init): filled next
    for (Index i = 0; i < count; ++i)
        bins[i] = binOf(values[i]);
    Index i = 0;
    for (; i + counterSets <= count; i += counterSets) {
#pragma GCC unroll 4
        for (int set = 0; set < counterSets; ++set)
            ++totals.counts[set][bins[i + set]];
    }
    for (; i < count; ++i)
        ++totals.counts[0][bins[i]];
}

/// Copies the finite values to `finite` and returns their number; the others are counted.
template <class T>
Index keepFinite(const T* values, Index count, T* finite, PartTotals& totals) {
    Index kept = 0;
    Index nan = 0;
    for (Index i = 0; i < count; ++i) {
        finite[kept] = values[i];
        kept += std::isfinite(values[i]) ? 1 : 0;
        nan += std::isnan(values[i]) ? 1 : 0;
    }
    totals.nan += nan;
    totals.infinite += count - kept - nan;
    return kept;
}

/// A value near the mean. Distances from it are small, so their squares lose nothing to a large offset.
double pivotAmong(const std::vector<double>& examples, Interval range) {
    constexpr std::size_t votes = 63;
    std::vector<double> few;
    for (std::size_t i = 0; i < examples.size(); i += 1 + examples.size() / votes)
        few.push_back(examples[i]);
    if (few.empty())
        return range.low;
    const auto middle = few.begin() + std::ssize(few) / 2;
    std::ranges::nth_element(few, middle);
    return *middle;
}

void addCounts(const PartTotals& part, ChannelStatistics& figures) {
    figures.nan += part.nan;
    figures.infinite += part.infinite;
    for (const auto& counters : part.counts) {
        for (std::size_t bin = 0; bin < figures.histogram.counts.size(); ++bin)
            figures.histogram.counts[bin] += counters[bin];
    }
}

/// One channel's second pass, which is planned from its extremes and from a sample of its values.
class ChannelScan {
public:
    ChannelScan(const Array& channel, const Extremes& extremes, const std::vector<double>& examples)
        : allFinite_(extremes.areAllFinite()),
          figures_{.range = extremes.finite,
                   .finite = channel.size(),
                   .histogram = chooseBins(extremes.finite.value_or(Interval{}), examples)},
          binOf_(figures_.histogram),
          pivot_(pivotAmong(examples, extremes.finite.value_or(Interval{})) * binOf_.scale),
          parts_(Scan(channel).parts()) {}

    template <class T>
    void add(Index part, const T* values, Index count) {
        std::array<T, Runs::longest> finite; // NOLINT(*-member-init): filled before it is read
        if (!allFinite_) {
            count = keepFinite(values, count, finite.data(), parts_[part]);
            values = finite.data();
        }
        addMoments(values, count, binOf_.scale, pivot_, parts_[part]);
        addToBins(values, count, binOf_, parts_[part]);
    }

    ChannelStatistics figures() const {
        ChannelStatistics figures = figures_;
        long double sum = 0;
        long double squares = 0;
        for (const PartTotals& part : parts_) {
            sum += part.sum;
            squares += part.squares;
            addCounts(part, figures);
        }
        figures.finite -= figures.nan + figures.infinite;
        if (figures.finite == 0)
            return {.nan = figures.nan, .infinite = figures.infinite};

        const long double shift = sum / figures.finite;
        const long double variance = std::max(squares / figures.finite - shift * shift, 0.0L);
        figures.mean = static_cast<double>((pivot_ + shift) / binOf_.scale);
        figures.deviation = static_cast<double>(std::sqrt(variance) / binOf_.scale);
        return figures;
    }

private:
    bool allFinite_;
    ChannelStatistics figures_;
    BinFinder binOf_;
    double pivot_;
    std::vector<PartTotals> parts_;
};

} // namespace

std::vector<ChannelStatistics> scannedStatistics(std::span<const Array> channels) {
    const std::vector<Extremes> extremes = extremesOfPlanes(channels);
    std::vector<ChannelScan> scans;
    for (const Array& channel : channels) {
        std::vector<double> examples = sampleOf(channel, sampledExamples);
        std::erase_if(examples, [](double value) { return !std::isfinite(value); });
        scans.emplace_back(channel, extremes[scans.size()], examples);
    }
    const DType readAs = realTypeFor(channels.front().dtype());
    scanPlanes(channels, readAs, [&](std::size_t channel, Index part, const void* run, Index count) {
        if (readAs == DType::Float32)
            scans[channel].add(part, static_cast<const float*>(run), count);
        else
            scans[channel].add(part, static_cast<const double*>(run), count);
    });
    std::vector<ChannelStatistics> figures(scans.size());
    std::ranges::transform(scans, figures.begin(), &ChannelScan::figures);
    return figures;
}

} // namespace rangelens
