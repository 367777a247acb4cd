#pragma once

#include "core/array/array.h"

/// Copies that move values without changing them.
namespace rangelens {

/// The given positions along an axis, in order. A table is kept, so later pointwise steps stay free.
Array take(const Array& array, int axis, std::span<const Index> positions);
/// `array[flags]`, for bools in the shape of its first axes.
Array rowsWhere(const Array& array, const Array& flags);

/// The parts share a dtype, and a shape but for `axis`.
Array concatenate(const std::vector<Array>& parts, int axis);

/// `values`, to be written where `place` says in a memory.
struct Placement {
    Layout place;
    Array values;
};

/// A vector of `size` values: `background`, overwritten by each placement in turn. Without a background, the
/// placements must cover it.
Array assemble(DType dtype, Index size, std::optional<double> background, const std::vector<Placement>& placements);
/// What lies at `place` in the contiguous `memory`.
Array viewOf(const Array& memory, const Layout& place);

} // namespace rangelens
