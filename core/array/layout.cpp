#include "core/array/layout.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

namespace rangelens {

Index elementCount(const Shape& shape) {
    Index count = 1;
    for (const Index length : shape)
        if (__builtin_mul_overflow(count, length, &count))
            count = std::numeric_limits<Index>::max();
    return count;
}

std::string toText(const Shape& shape) {
    std::string text = "(";
    for (const Index length : shape)
        text += (text.size() > 1 ? ", " : "") + std::to_string(length);
    return text + (shape.size() == 1 ? ",)" : ")");
}

std::optional<Shape> broadcastShapes(const Shape& left, const Shape& right) {
    Shape result = left.size() >= right.size() ? left : right;
    const Shape& shorter = left.size() >= right.size() ? right : left;
    auto length = result.end() - std::ssize(shorter);
    for (const Index other : shorter) {
        if (*length == 1)
            *length = other;
        else if (other != 1 && other != *length)
            return std::nullopt;
        ++length;
    }
    return result;
}

Layout Layout::dense(Shape shape) {
    std::vector<Index> strides(shape.size(), 1);
    for (std::size_t axis = shape.size(); axis-- > 1;)
        strides[axis - 1] = elementCount({strides[axis], std::max<Index>(shape[axis], 1)});
    return {std::move(shape), std::move(strides), 0};
}

std::vector<int> Layout::memoryOrder() const {
    std::vector<int> order(shape.size());
    std::ranges::iota(order, 0);
    // Axes that do not move through memory keep their places. Every step asks for this, so it sorts without allocating.
    for (int axis = 0; axis < ndim(); ++axis) {
        for (int place = axis, before = axis - 1; movesAlong(axis) && before >= 0; --before) {
            if (!movesAlong(order[before]))
                continue;
            if (std::abs(strides[order[before]]) >= std::abs(strides[axis]))
                break;
            std::swap(order[before], order[std::exchange(place, before)]);
        }
    }
    return order;
}

Layout Layout::denseLike(const Layout& model) {
    const std::vector<int> order = model.memoryOrder();
    const Layout ordered = dense(model.permuted(order).shape);
    Layout result{model.shape, ordered.strides, 0};
    for (std::size_t i = 0; i < order.size(); ++i)
        result.strides[order[i]] = ordered.strides[i];
    return result;
}

bool Layout::isContiguous() const {
    Layout packed = dense(shape);
    packed.offset = offset;
    return elementCount(shape) == 0 || *this == packed;
}

Index Layout::offsetOf(std::span<const Index> index) const {
    return std::inner_product(index.begin(), index.end(), strides.begin(), offset);
}

Layout Layout::sliced(int axis, Range range) const {
    Layout result = *this;
    if (range.count > 0)
        result.offset += range.start * strides[axis];
    result.shape[axis] = range.count;
    if (range.count > 1)
        result.strides[axis] *= range.step;
    return result;
}

Layout Layout::selected(int axis, Index position) const {
    Layout result = *this;
    result.offset += position * strides[axis];
    result.shape.erase(result.shape.begin() + axis);
    result.strides.erase(result.strides.begin() + axis);
    return result;
}

Layout Layout::permuted(const std::vector<int>& order) const {
    Layout result = *this;
    for (std::size_t i = 0; i < order.size(); ++i) {
        result.shape[i] = shape[order[i]];
        result.strides[i] = strides[order[i]];
    }
    return result;
}

Layout Layout::withNewAxis(int axis) const {
    Layout result = *this;
    result.shape.insert(result.shape.begin() + axis, 1);
    result.strides.insert(result.strides.begin() + axis, axis < ndim() ? std::abs(shape[axis] * strides[axis]) : 1);
    return result;
}

Layout Layout::broadcastTo(const Shape& target) const {
    Layout result{target, std::vector<Index>(target.size(), 0), offset};
    const std::size_t added = target.size() - shape.size();
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        if (shape[axis] == target[added + axis])
            result.strides[added + axis] = strides[axis];
    return result;
}

Layout Layout::merged() const {
    Layout result{{}, {}, offset};
    for (int axis = 0; axis < ndim(); ++axis) {
        if (shape[axis] == 1)
            continue;
        if (!result.shape.empty() && result.strides.back() == strides[axis] * shape[axis]) {
            result.shape.back() *= shape[axis];
            result.strides.back() = strides[axis];
        } else {
            result.shape.push_back(shape[axis]);
            result.strides.push_back(strides[axis]);
        }
    }
    return result;
}

std::optional<Layout> Layout::reshaped(const Shape& target) const {
    Layout result = dense(target);
    result.offset = offset;
    if (elementCount(target) <= 1)
        return result;
    // Each stretch of evenly spaced memory may be split, but no new axis may straddle two of them.
    const Layout stretches = merged();
    int stretch = stretches.ndim() - 1;
    Index used = 1;
    for (std::size_t axis = target.size(); axis-- > 0;) {
        if (used == stretches.shape[stretch] && target[axis] > 1) {
            --stretch;
            used = 1;
        }
        result.strides[axis] = stretches.strides[stretch] * used;
        used *= target[axis];
        if (stretches.shape[stretch] % used != 0)
            return std::nullopt;
    }
    return result;
}

bool Layout::operator==(const Layout& other) const {
    if (shape != other.shape || offset != other.offset)
        return false;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        if (shape[axis] > 1 && strides[axis] != other.strides[axis])
            return false;
    return true;
}

} // namespace rangelens
