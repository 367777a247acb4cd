#pragma once

#include "core/analysis/statistics.h"

#include <string>
#include <vector>

/// Which axes of a value make its picture, and how to move along the others.
namespace rangelens {

constexpr Index mostShownChannels = 4;

/// The value's letters, with at most one H, W and C. The picture shows one position of each N.
std::string pictureAxesOf(const Value& value);

/// An axis that a picture cannot show all at once: a batch, a depth, or more than four channels.
struct ExtraAxis {
    int axis = 0;
    Index length = 0;
    bool isChannels = false;

    bool operator==(const ExtraAxis&) const = default;
};

std::vector<ExtraAxis> extraAxesOf(const Value& value);

struct ShownSlice {
    Value value;
    /// Of the slice's channels over the whole value, so that brightness can be compared along a batch.
    Statistics statistics;
};

/// A view with one position, which must be in range, along each of `extraAxesOf(value)`.
ShownSlice sliceOf(const Value& value, const Statistics& statistics, const std::vector<Index>& positions);

/// The usual ways to read an array of this rank, such as "HWC" and "CHW".
std::vector<std::string> usualAxisOrders(int rank);
/// Throws Refusal unless `letters` name the axes of `value`.
void checkAxisOrder(const Value& value, const std::string& letters);

} // namespace rangelens
