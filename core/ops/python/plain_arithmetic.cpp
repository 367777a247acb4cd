#include "core/ops/arrays/dtypes.h"
#include "core/ops/python/python.h"

#include <cmath>

namespace rangelens {
namespace {

PythonError unsuitableOperands(const Object& left, const Object& right) {
    return {"TypeError", "this operator does not combine {} with {}", left.typeName(), right.typeName()};
}

bool isOrdered(Binary operation, std::partial_ordering order) {
    switch (operation) {
    case Binary::Less: return std::is_lt(order);
    case Binary::LessOrEqual: return std::is_lteq(order);
    case Binary::Greater: return std::is_gt(order);
    default: return std::is_gteq(order);
    }
}

std::partial_ordering orderOf(const Object& left, const Object& right, int depth) {
    checkNesting(depth);
    if (left.isScalar() && right.isScalar())
        return orderOfScalars(left, right);
    if (left.value() != nullptr || right.value() != nullptr)
        throw Unsupported("comparing containers that hold arrays is not supported");
    if (left.is<std::string>() && right.is<std::string>())
        return left.toString() <=> right.toString();
    if (left.items() == nullptr || right.items() == nullptr)
        throw unsuitableOperands(left, right);
    for (std::size_t i = 0; i < std::min(left.items()->size(), right.items()->size()); ++i)
        if (const auto order = orderOf((*left.items())[i], (*right.items())[i], depth + 1); std::is_neq(order))
            return order;
    return left.items()->size() <=> right.items()->size();
}

Object realArithmetic(Binary operation, const Object& left, const Object& right) {
    if (operation > Binary::Maximum)
        throw unsuitableOperands(left, right);
    const double first = left.toNumber();
    const double result =
        combine(operation, Array::filled(first, {}, DType::Float64), right.toNumber()).toDoubles().front();
    if (operation == Binary::Power && !std::isfinite(result) && std::isfinite(first) &&
        std::isfinite(right.toNumber())) {
        if (std::isnan(result))
            throw Unsupported("complex numbers are not supported");
        throw PythonError(first == 0 ? "ZeroDivisionError" : "OverflowError", "the power is out of range");
    }
    return result;
}

Object integerArithmetic(Binary operation, const Object& left, const Object& right) {
    const std::array<std::int64_t, 2> numbers = {left.toInteger(), right.toInteger()};
    const bool shifts = operation == Binary::ShiftLeft || operation == Binary::ShiftRight;
    if (shifts && numbers[1] < 0)
        throw PythonError("ValueError", "negative shift count");
    const auto first = static_cast<long double>(numbers[0]);
    const auto second = static_cast<long double>(numbers[1]);
    long double magnitude = 0;
    switch (operation) {
    case Binary::Add: magnitude = first + second; break;
    case Binary::Subtract: magnitude = first - second; break;
    case Binary::Multiply: magnitude = first * second; break;
    case Binary::FloorDivide: magnitude = first / second; break;
    case Binary::Power: magnitude = std::pow(first, second); break;
    case Binary::ShiftLeft: magnitude = first * std::exp2(second); break;
    default: break;
    }
    if (magnitude >= 0x1p63L || magnitude < -0x1p63L)
        throw LimitExceeded("this whole number needs more than 64 bits; use a smaller one");
    const Array both = Array::ofIntegers(numbers, {2});
    const std::int64_t result =
        *combine(operation, both.selected(0, 0), both.selected(0, 1), DType::Int64).data<std::int64_t>();
    const bool isLogical = left.is<bool>() && right.is<bool>() && operation >= Binary::And && !shifts;
    return isLogical ? Object(result != 0) : Object(result);
}

Object repeated(const Object& sequence, Index times) {
    times = std::max<Index>(times, 0);
    if (sequence.is<std::string>()) {
        checkLength(elementCount({std::ssize(sequence.toString()), times}));
        std::string text;
        for (Index i = 0; i < times && !sequence.toString().empty(); ++i)
            text += sequence.toString();
        return text;
    }
    const Sequence& once = **sequence.get<SequenceRef>();
    checkLength(elementCount({std::ssize(once.items), times}));
    auto result = std::make_shared<Sequence>(Sequence{{}, once.isTuple});
    for (Index i = 0; i < times && !once.items.empty(); ++i)
        result->items.append_range(once.items);
    return result;
}

Object joined(const Object& left, const Object& right) {
    if (left.typeName() != right.typeName())
        throw unsuitableOperands(left, right);
    if (left.is<std::string>()) {
        checkLength(std::ssize(left.toString()) + std::ssize(right.toString()));
        return left.toString() + right.toString();
    }
    auto result = std::make_shared<Sequence>(**left.get<SequenceRef>());
    result->items.insert(result->items.end(), right.items()->begin(), right.items()->end());
    return result;
}

bool areEqual(const Object& left, const Object& right) {
    const std::optional<bool> asDTypes = areEqualDTypes(left, right);
    return asDTypes ? *asDTypes : left.equals(right);
}

} // namespace

Object plainBinary(Binary operation, const Object& left, const Object& right) {
    if (isComparison(operation) && left.value() != nullptr && right.value() != nullptr)
        throw Unsupported("comparing PIL images is not supported");
    if (operation == Binary::Equal || operation == Binary::NotEqual)
        return areEqual(left, right) == (operation == Binary::Equal);
    if (isComparison(operation))
        return isOrdered(operation, orderOf(left, right, 0));
    if (left.isNumber() && right.isNumber()) {
        const bool divides =
            operation == Binary::Divide || operation == Binary::FloorDivide || operation == Binary::Remainder;
        if (divides && right.toNumber() == 0)
            throw PythonError("ZeroDivisionError", "division by zero");
        const bool isReal = left.is<double>() || right.is<double>() || operation == Binary::Divide ||
                            (operation == Binary::Power && right.toNumber() < 0);
        return isReal ? realArithmetic(operation, left, right) : integerArithmetic(operation, left, right);
    }
    const auto isSequence = [](const Object& object) {
        return object.items() != nullptr ? object.sequence()->lazyType.empty() : object.is<std::string>();
    };
    if (operation == Binary::Add && isSequence(left))
        return joined(left, right);
    if (operation == Binary::Multiply && isSequence(left) != isSequence(right))
        return isSequence(left) ? repeated(left, right.toInteger()) : repeated(right, left.toInteger());
    if (left.is<std::string>() || left.is<ForeignRef>() || right.is<ForeignRef>() || left.is<Symbol>() ||
        left.is<DictRef>())
        throw Unsupported("this operator is not supported for {}", left.typeName());
    throw unsuitableOperands(left, right);
}

} // namespace rangelens
