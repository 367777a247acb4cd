#pragma once

#include "core/array/value.h"

#include <optional>
#include <string>
#include <vector>

namespace rangelens {

/// Equal bins from `low` to `high`; the last includes `high`. Together they count every finite value.
struct Histogram {
    double low = 0;
    double high = 0;
    std::vector<Index> counts;
};

/// Exact figures of a channel's finite values. Those that do not exist, because nothing is finite, are empty.
struct ChannelStatistics {
    std::string name;
    std::optional<Interval> range;
    std::optional<double> mean;
    /// Divides by n.
    std::optional<double> deviation;
    Index finite = 0;
    Index nan = 0;
    Index infinite = 0;
    Histogram histogram;
};

struct Statistics {
    std::vector<ChannelStatistics> channels;

    /// Over all channels.
    std::optional<Interval> range() const;
    Index nan() const;
    Index infinite() const;
};

Statistics statisticsOf(const Value& value);
/// The same, but free if `value` only gives other axes or another kind to `input`, whose figures are `known`.
Statistics statisticsAfter(const Value& input, const Statistics& known, const Value& value);

/// NaN counts too.
Index countNonZero(const Value& value);

} // namespace rangelens
