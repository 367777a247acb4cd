#include "core/ops/arrays/binary.h"

#include "core/ops/arrays/rules.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// The operand's number for each channel of `result`. Empty if it differs from pixel to pixel.
std::optional<std::vector<double>> numberPerChannel(const Value& operand, const Value& result) {
    if (result.array.size() == 0)
        return std::nullopt;
    const int added = result.ndim() - operand.ndim();
    for (int axis = 0; axis < operand.ndim(); ++axis)
        if (operand.shape()[axis] > 1 && axis + added != result.meaning.channelAxis())
            return std::nullopt;
    std::vector<double> numbers = operand.array.toDoubles();
    numbers.resize(result.meaning.channels.size(), numbers.front());
    return numbers;
}

void followArithmetic(Channel& channel, Binary operation, double number, bool numberComesFirst) {
    switch (operation) {
    case Binary::Add: return channel.rescale(1, number);
    case Binary::Subtract: return numberComesFirst ? channel.rescale(-1, number) : channel.rescale(1, -number);
    case Binary::Multiply: return channel.rescale(number, 0);
    case Binary::Divide:
    case Binary::FloorDivide: return channel.rescale(numberComesFirst ? std::nan("") : 1 / number, 0);
    case Binary::ShiftLeft: return channel.rescale(numberComesFirst ? std::nan("") : std::exp2(number), 0);
    case Binary::ShiftRight: return channel.rescale(numberComesFirst ? std::nan("") : std::exp2(-number), 0);
    case Binary::Power: return channel.rescale(number == 1 && !numberComesFirst ? 1 : std::nan(""), 0);
    case Binary::Minimum:
    case Binary::Maximum: return;
    default: return channel.rescale(std::nan(""), 0);
    }
}

/// Blanking pixels out, or choosing between two of them, leaves the scale as it is.
bool keepsScale(Binary operation, const Value& other) {
    return operation == Binary::Minimum || operation == Binary::Maximum ||
           (operation == Binary::Multiply && other.dtype() == DType::Bool);
}

} // namespace

const Value& leadingOperand(const Value& left, const Value& right) {
    const auto rank = [](const Value& value) {
        return std::tuple(isPicture(value), value.array.size(), value.dtype() != DType::Bool, value.ndim(),
                          value.meaning.source != Source::None);
    };
    return rank(left) < rank(right) ? right : left;
}

Value resultLike(const Value& lead, Array values) {
    Value result = lead.broadcastTo(values.shape()).withValues(std::move(values));
    result.tensorType = TensorType::Plain;
    return result;
}

Value binaryResult(Binary operation, const Value& left, const Value& right, Array values) {
    const Value& lead = leadingOperand(left, right);
    const Value& other = &lead == &left ? right : left;
    Value result = resultLike(lead, std::move(values));
    const Shape& shape = result.shape();
    result.pythonLayout = denseInOrder(shape, walkingOrder(result.kind, {left.pythonLayout.broadcastTo(shape),
                                                                         right.pythonLayout.broadcastTo(shape)}));
    if (result.dtype() == DType::Bool) {
        result.meaning.restart(1);
    } else if (const auto numbers = numberPerChannel(other, result)) {
        for (std::size_t i = 0; i < numbers->size(); ++i)
            followArithmetic(result.meaning.channels[i], operation, (*numbers)[i], &other == &left);
    } else if (!keepsScale(operation, other)) {
        result.meaning.rescale(std::nan(""));
    }
    return result;
}

std::optional<Array> simplePower(const Array& base, double exponent) {
    const DType dtype = base.dtype();
    const Array one = Array::filled(1, {}, dtype);
    if (exponent == 0)
        return one.broadcastTo(base.shape());
    if (exponent == 1)
        return base;
    if (exponent == 2)
        return combine(Binary::Multiply, base, base, dtype);
    if (exponent == -1)
        return combine(Binary::Divide, one, base, dtype);
    return exponent == 0.5 ? std::optional(apply(Unary::Sqrt, base)) : std::nullopt;
}

} // namespace rangelens
