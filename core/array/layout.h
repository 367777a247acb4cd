#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rangelens {

using Index = std::int64_t;
using Shape = std::vector<Index>;

/// Saturates instead of overflowing, so that a limit can be checked on any shape.
Index elementCount(const Shape& shape);
/// As Python prints a tuple: "(3, 64, 96)".
std::string toText(const Shape& shape);
std::optional<Shape> broadcastShapes(const Shape& left, const Shape& right);

/// `count` positions along an axis, from `start`, `step` apart.
struct Range {
    Index start = 0;
    Index count = 0;
    Index step = 1;
};

/// Where each element of an array lies in its memory, counted in elements. Axes are never negative here.
struct Layout {
    Shape shape;
    std::vector<Index> strides;
    Index offset = 0;

    /// C order.
    static Layout dense(Shape shape);
    /// Gapless, with the axes ordered in memory as they are in `model`.
    static Layout denseLike(const Layout& model);

    int ndim() const { return static_cast<int>(shape.size()); }
    bool isContiguous() const;
    bool movesAlong(int axis) const { return shape[axis] > 1 && strides[axis] != 0; }
    /// The axes from the widest stride to the narrowest.
    std::vector<int> memoryOrder() const;
    Index offsetOf(std::span<const Index> index) const;

    Layout sliced(int axis, Range range) const;
    /// Drops the axis.
    Layout selected(int axis, Index position) const;
    Layout permuted(const std::vector<int>& order) const;
    Layout withNewAxis(int axis) const;
    Layout broadcastTo(const Shape& target) const;
    /// The same elements in the same order, on as few axes as possible.
    Layout merged() const;
    /// Empty where the new shape needs a copy.
    std::optional<Layout> reshaped(const Shape& target) const;

    /// Whether both address the same elements in the same order.
    bool operator==(const Layout& other) const;
};

} // namespace rangelens
