#pragma once

#include "core/ops/object.h"

namespace rangelens {

/// An array of integers or bools within an index.
struct AxisPicker {
    Value value;
    /// The first axis of the view that it picks from. Bools take as many axes as they have.
    int axis = 0;

    bool isMask() const { return value.dtype() == DType::Bool; }
    int axisCount() const { return isMask() ? value.ndim() : 1; }
};

/// An index, split into the view that its numbers and slices give, and the arrays that then pick from that view.
struct Selection {
    Value view;
    std::vector<AxisPicker> pickers;
    /// Where the pickers' shape goes among the axes that they leave.
    int pickedAt = 0;
};

/// Raises for an index that does not fit the array.
Selection select(const Value& array, const Object& index);
/// What the pickers pick: a new object. There must be at least one.
Value picked(const Selection& selection);
/// The given positions along an axis, as a new object.
Value taken(const Value& value, int axis, const std::vector<Index>& positions);
/// Where an array of bools is true, counted in C order.
std::vector<Index> truePositions(const Array& mask);
std::vector<Index> integersIn(const Array& array);

} // namespace rangelens
