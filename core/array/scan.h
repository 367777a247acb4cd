#pragma once

#include "core/array/array.h"
#include "core/array/interval.h"

#include <cmath>
#include <functional>
#include <optional>

/// The two ways to read all of an array's values without copying it.
namespace rangelens {

/// The values that occur in one channel, and how often. They may repeat.
struct Tally {
    std::vector<double> values;
    std::vector<Index> counts;

    /// Joins it to the last value if they are equal.
    void add(double value, Index count);
    /// Each value once, in the order of `sortsBefore`.
    Tally sorted() const;
};

/// Rising, with NaN last.
inline bool sortsBefore(double left, double right) {
    return !std::isnan(left) && !(left >= right);
}

/// A tally per position along `channelAxis`, or one without it. Empty unless the array has 8 or 16 bits or is tabled.
/// The pixels are counted once, for all the stages that share them.
std::optional<std::vector<Tally>> tally(const Array& array, std::optional<int> channelAxis);

/// Splits an array into parts that do not depend on the number of cores, so that sums are repeatable.
class Scan {
public:
    using Visitor = std::function<void(Index part, const void* values, Index count)>;

    explicit Scan(Array array);

    Index parts() const;
    /// Shows `visitor` every value, cast to `readAs`, in runs of at most 4096 and in no particular order of axes. Parts
    /// run in parallel; the runs of one part come in sequence.
    void run(DType readAs, const Visitor& visitor) const;

private:
    Array array_;
};

struct Extremes {
    /// Empty if no value is finite.
    std::optional<Interval> finite;
    bool hasNan = false;
    bool hasPositiveInfinity = false;
    bool hasNegativeInfinity = false;

    bool areAllFinite() const { return !hasNan && !hasPositiveInfinity && !hasNegativeInfinity; }
};

Extremes extremesOf(const Array& array);
/// The same, but quicker where no histogram will need the counts that `extremesOf` leaves behind.
Extremes quickExtremesOf(const Array& array);
Extremes extremesOf(const Tally& counted);

} // namespace rangelens
