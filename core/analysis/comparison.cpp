#include "core/analysis/comparison.h"

#include "core/array/arithmetic.h"
#include "core/array/pointwise.h"

#include <cmath>

namespace rangelens {

Index lengthAlong(const Value& value, char letter) {
    const std::optional<int> axis = value.meaning.axis(letter);
    return axis ? value.array.dim(*axis) : 1;
}

Array comparableNumbers(const Value& value) {
    if (value.kind != Kind::Pil || value.mode != Mode::Bilevel)
        return value.array;
    return combine(Binary::Multiply, cast(value.array, DType::UInt8), 255);
}

std::optional<Array> alignedWith(const Value& value, const Value& model) {
    Array numbers = comparableNumbers(value);
    if (value.shape() == model.shape() && value.meaning.channelAxis() == model.meaning.channelAxis())
        return numbers;
    if (numbers.size() != model.array.size())
        return {};
    std::vector<int> order;
    for (int axis = 0; axis < model.ndim(); ++axis) {
        const char letter = model.meaning.axes[axis];
        if (lengthAlong(value, letter) != model.array.dim(axis))
            return value.shape() == model.shape() ? std::optional(numbers) : std::nullopt;
        if (const auto own = value.meaning.axis(letter); own && numbers.dim(*own) != 1)
            order.push_back(*own);
    }
    for (int axis = 0; axis < value.ndim(); ++axis) {
        if (numbers.dim(axis) == 1)
            order.push_back(axis);
    }
    if (std::ssize(order) != value.ndim())
        return {};
    return numbers.permuted(order).reshaped(model.shape());
}

bool meansTheSame(const Value& before, const Value& after) {
    if (before.kind != Kind::Pil || after.kind != Kind::Pil)
        return before.dtype() == after.dtype();
    const bool usesPalette = before.mode == Mode::P || before.mode == Mode::PA;
    return before.mode == after.mode && (!usesPalette || before.info->palette == after.info->palette);
}

Array absoluteDifference(const Array& left, const Array& right) {
    // Two bytes per value instead of eight matter on a large picture that is not on a table.
    if (left.dtype() == right.dtype() && (left.dtype() == DType::UInt8 || left.dtype() == DType::UInt16)) {
        const DType dtype = left.dtype();
        return combine(Binary::Subtract, combine(Binary::Maximum, left, right, dtype),
                       combine(Binary::Minimum, left, right, dtype), dtype);
    }
    return mapEach<double>(left, right, [](double a, double b) {
        return a == b || (std::isnan(a) && std::isnan(b)) ? 0.0 : std::abs(a - b);
    });
}

} // namespace rangelens
