#include "core/analysis/round_trip/difference.h"

#include "core/analysis/comparison.h"

#include <cmath>

namespace rangelens {

Value errorsBetween(const Array& before, const Value& after) {
    Value errors = Value::ndarray(absoluteDifference(before, comparableNumbers(after)));
    errors.meaning = after.meaning;
    errors.meaning.role = Role::Image;
    errors.meaning.restart(std::nullopt);
    return errors;
}

Difference differenceOf(const Array& before, const Value& after) {
    const Value errors = errorsBetween(before, after);
    Difference difference{errors, statisticsOf(errors), countNonZero(errors)};
    const Statistics& statistics = difference.statistics;
    const Index lost = statistics.nan() + statistics.infinite();
    difference.largest = lost > 0 ? INFINITY : statistics.range().value_or(Interval{}).high;
    double meanSquare = 0;
    for (const ChannelStatistics& channel : statistics.channels) {
        if (channel.finite == 0)
            continue;
        const double share = static_cast<double>(channel.finite) / static_cast<double>(errors.array.size() - lost);
        difference.mean += share * *channel.mean;
        meanSquare += share * (*channel.mean * *channel.mean + *channel.deviation * *channel.deviation);
    }
    difference.rootMeanSquare = std::sqrt(meanSquare);
    return difference;
}

} // namespace rangelens
