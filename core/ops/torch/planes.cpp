#include "core/ops/torch/planes.h"

namespace rangelens {

Index planeCount(const Array& array) {
    return elementCount({array.shape().begin(), array.shape().end() - 2});
}

Array planeOf(const Array& array, Index position) {
    Array plane = array;
    for (int axis = array.ndim() - 3; axis >= 0; --axis) {
        plane = plane.selected(axis, position % array.dim(axis));
        position /= array.dim(axis);
    }
    return plane;
}

Shape withPlaneSize(Shape shape, Index height, Index width) {
    shape[shape.size() - 2] = height;
    shape.back() = width;
    return shape;
}

Value settledAfterResizing(Value value) {
    const std::optional<int> axis = value.meaning.channelAxis();
    if (axis && value.array.dim(*axis) != std::ssize(value.meaning.channels))
        value.assumeAxes(value.meaning.axes);
    value.meaning.beforeReshape.reset();
    return value;
}

} // namespace rangelens
