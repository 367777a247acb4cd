#include "core/ops/arrays/rules.h"

#include "core/array/scan.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"

#include <algorithm>
#include <numeric>

namespace rangelens {
namespace {

/// A block is marked as read-only by having this as its deleter, so the mark reaches all its views.
struct ReadOnlyMark {
    std::shared_ptr<const MemoryBlock> owner;

    void operator()(const MemoryBlock* /*block*/) const {}
};

/// Whether `outer` belongs inside `inner`; empty if no operand moves along both. In torch the first operand that does
/// decides, while NumPy needs them all to agree.
std::optional<bool> belongsInside(Kind kind, const std::vector<Layout>& operands, int outer, int inner) {
    std::optional<bool> verdict;
    for (const Layout& layout : operands) {
        if (!layout.movesAlong(outer) || !layout.movesAlong(inner))
            continue;
        verdict = verdict.value_or(true) && std::abs(layout.strides[outer]) < std::abs(layout.strides[inner]);
        if (kind == Kind::Tensor)
            break;
    }
    return verdict;
}

/// torch notices a partial overlap only between tensors that have no gaps.
bool overlapInPart(const Value& target, const Value& operand) {
    const auto isGapless = [](const Layout& layout) { return layout.permuted(layout.memoryOrder()).isContiguous(); };
    const Layout& written = target.pythonLayout;
    const Layout& read = operand.pythonLayout;
    return target.block == operand.block && isGapless(written) && isGapless(read) && !(written == read) &&
           written.offset < read.offset + operand.array.size() && read.offset < written.offset + target.array.size();
}

int castingRank(DType dtype, Kind kind) {
    if (!isInteger(dtype))
        return isFloat(dtype) ? 3 : 0;
    return kind == Kind::NdArray && isSigned(dtype) ? 2 : 1;
}

} // namespace

const char* valueErrorOf(Kind kind) {
    return kind == Kind::Tensor ? "RuntimeError" : "ValueError";
}

Value newArray(Kind kind, Array values) {
    return kind == Kind::Tensor ? Value::tensor(std::move(values)) : Value::ndarray(std::move(values));
}

Value asArray(Kind kind, const Object& object, std::optional<DType> dtype) {
    return kind == Kind::Tensor ? asTensor(object, dtype) : asNdarray(object, dtype);
}

Value wrappedAsTensor(const Value& array) {
    return tensorFromNumpy(array.dtype() == DType::Bool ? castValue(array, DType::UInt8) : array);
}

Array countingUp(Index count) {
    ArrayBuilder numbers(DType::Int64, {count});
    std::iota(numbers.data<Index>(), numbers.data<Index>() + count, 0);
    return std::move(numbers).finish();
}

bool isPicture(const Value& value) {
    return value.meaning.source != Source::None && value.ndim() >= 2;
}

bool anyTrue(const Array& array) {
    const Extremes extremes = extremesOf(array);
    return extremes.hasNan || extremes.hasPositiveInfinity || extremes.hasNegativeInfinity ||
           extremes.finite.value_or(Interval{}) != Interval{};
}

Shape commonShape(Kind kind, const Shape& left, const Shape& right) {
    if (std::optional<Shape> shape = broadcastShapes(left, right))
        return *std::move(shape);
    throw PythonError(valueErrorOf(kind), "the shapes {} and {} do not broadcast together", toText(left),
                      toText(right));
}

std::vector<int> walkingOrder(Kind kind, const std::vector<Layout>& operands) {
    std::vector<int> order;
    for (int axis = operands.front().ndim(); axis-- > 0;) {
        std::size_t place = 0;
        for (std::size_t i = 0; i < order.size(); ++i) {
            const std::optional<bool> inside = belongsInside(kind, operands, axis, order[i]);
            if (inside == false)
                break;
            place = inside ? i + 1 : place;
        }
        order.insert(order.begin() + static_cast<Index>(place), axis);
    }
    return order;
}

Layout denseInOrder(const Shape& shape, const std::vector<int>& order) {
    return Layout::dense(Layout::dense(shape).permuted(order).shape).permuted(inverseOrder(order));
}

std::vector<int> axesInOrder(int ndim) {
    std::vector<int> order(ndim);
    std::ranges::iota(order, 0);
    return order;
}

std::vector<int> inverseOrder(const std::vector<int>& order) {
    std::vector<int> inverse(order.size());
    for (int i = 0; i < std::ssize(order); ++i)
        inverse[order[i]] = i;
    return inverse;
}

Value readOnly(Value value) {
    value.block = {value.block.get(), ReadOnlyMark{value.block}};
    return value;
}

void checkWritable(const Value& target) {
    if (target.kind == Kind::NdArray && std::get_deleter<ReadOnlyMark>(target.block) != nullptr)
        throw PythonError("ValueError", "this array is read-only, as np.asarray(image) is; use np.array(image)");
}

Value overwritten(Call& call, const Value& target, const Value& computed) {
    checkWritable(target);
    if (castingRank(computed.dtype(), target.kind) > castingRank(target.dtype(), target.kind))
        throw PythonError(target.kind == Kind::Tensor ? "RuntimeError" : "UFuncTypeError",
                          "the {} result cannot be stored in place in {}; convert first, or assign a new array",
                          nameOf(computed.dtype()), nameOf(target.dtype()));
    if (computed.shape() != target.shape())
        throw PythonError(valueErrorOf(target.kind), "a result of shape {} cannot be stored in place in shape {}",
                          toText(computed.shape()), toText(target.shape()));
    for (int axis = 0; axis < target.ndim(); ++axis)
        if (target.shape()[axis] > 1 && !target.pythonLayout.movesAlong(axis))
            throw PythonError(valueErrorOf(target.kind), "an expanded array cannot be changed in place; copy it first");
    for (const Object& argument : call.arguments())
        if (target.kind == Kind::Tensor && argument.value() != nullptr && overlapInPart(target, *argument.value()))
            throw PythonError("RuntimeError",
                              "a tensor cannot be changed in place by a part of itself; clone the part");
    return call.inPlace(target, toDType(computed, target.dtype()));
}

} // namespace rangelens
