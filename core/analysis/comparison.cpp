#include "core/analysis/comparison.h"

#include "core/array/arithmetic.h"
#include "core/array/planes.h"
#include "core/array/pointwise.h"
#include "core/ops/pillow/pixels.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

template <class T>
Array unsignedDifference(const Array& left, const Array& right) {
    return mapEach<T>(left, right, [](T a, T b) { return static_cast<T>(std::max(a, b) - std::min(a, b)); });
}

template <class T>
Array realDifference(const Array& left, const Array& right) {
    return mapEach<T>(left, right, [](double a, double b) {
        return a == b || (std::isnan(a) && std::isnan(b)) ? 0.0 : std::abs(a - b);
    });
}

} // namespace

Index lengthAlong(const Value& value, char letter) {
    const std::optional<int> axis = value.meaning.axis(letter);
    return axis ? value.array.dim(*axis) : 1;
}

bool holdsIndices(const Value& value) {
    return value.kind == Kind::Pil && isPaletteMode(value.mode);
}

Channel affineBetween(const Channel& from, const Channel& to) {
    const double gain = to.gain / from.gain;
    return {to.name, gain, to.offset - gain * from.offset};
}

bool readsSameMemory(const Array& left, const Array& right) {
    const auto isSame = [](const Strided& one, const Strided& other) {
        return one.buffer == other.buffer && one.dtype == other.dtype && one.layout.merged() == other.layout.merged();
    };
    return isSame(left.stored(), right.stored()) && isSame(left.table(), right.table());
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
    return before.mode == after.mode && (!holdsIndices(before) || before.info->palette == after.info->palette);
}

Array absoluteDifference(const Array& left, const Array& right) {
    const auto bothAre = [&](DType dtype) { return left.dtype() == dtype && right.dtype() == dtype; };
    // One or two bytes per value instead of eight matter on a large picture that has no look-up table.
    if (bothAre(DType::UInt8))
        return unsignedDifference<std::uint8_t>(left, right);
    if (bothAre(DType::UInt16))
        return unsignedDifference<std::uint16_t>(left, right);
    if (readsSameMemory(left, right))
        return Array::filled(0, left.shape(), DType::Float64);
    return realTypeFor(left.dtype()) == DType::Float32 && realTypeFor(right.dtype()) == DType::Float32
               ? realDifference<float>(left, right)
               : realDifference<double>(left, right);
}

} // namespace rangelens
