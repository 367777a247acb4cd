#include "core/array/fused.h"
#include "core/array/pointwise.h"
#include "core/array/scan.h"
#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/selection.h"

#include <algorithm>
#include <limits>

namespace rangelens {
namespace {

DType resultTypeIn(Kind kind, const std::vector<Object>& operands) {
    return kind == Kind::Tensor ? torchResultType(operands) : numpyResultType(operands);
}

Value chosenBy(const Value& condition, const Value& ifTrue, const Value& ifFalse) {
    const Kind kind = condition.kind;
    const Shape shape = commonShape(kind, condition.shape(), commonShape(kind, ifTrue.shape(), ifFalse.shape()));
    const Value& values = leadingOperand(ifTrue, ifFalse);
    const bool keepsValues = isPicture(values) || !isPicture(condition);
    Value result = resultLike(keepsValues ? values : condition,
                              choose(condition.array, ifTrue.array, ifFalse.array, ifTrue.dtype()));
    result.pythonLayout = denseInOrder(
        shape, walkingOrder(kind, {condition.pythonLayout.broadcastTo(shape), ifTrue.pythonLayout.broadcastTo(shape),
                                   ifFalse.pythonLayout.broadcastTo(shape)}));
    if (!keepsValues) {
        const auto highest = [](const Value& value) {
            return extremesOf(value.array).finite.value_or(Interval{}).high;
        };
        const double white = std::max(highest(ifTrue), highest(ifFalse));
        result.meaning.restart(white > 0 ? std::optional(white) : std::nullopt);
    }
    return result;
}

/// The coordinates of the true values, an array for each axis.
Object coordinatesOfTrue(const Value& condition) {
    const std::vector<Index> flat = truePositions(condition.array);
    const Array positions = Array::ofIntegers(flat, {std::ssize(flat)});
    const Layout dense = Layout::dense(condition.shape());
    std::vector<Object> coordinates;
    for (int axis = 0; axis < condition.ndim(); ++axis) {
        const Array steps = combine(Binary::Divide, positions, static_cast<double>(dense.strides[axis]));
        coordinates.emplace_back(
            newArray(condition.kind, combine(Binary::Remainder, steps, static_cast<double>(dense.shape[axis]))));
    }
    return Object::tuple(std::move(coordinates));
}

Object chooseWhere(Call& call) {
    const Value condition = subjectOf(call);
    const Kind kind = condition.kind;
    if (!call.wasGiven("x") && !call.wasGiven("y"))
        return coordinatesOfTrue(condition);
    if (!call.wasGiven("x") || !call.wasGiven("y"))
        throw PythonError(kind == Kind::Tensor ? "TypeError" : "ValueError", "where needs both values to choose from");
    if (kind == Kind::Tensor && condition.dtype() > DType::UInt8)
        throw PythonError("RuntimeError", "where needs a condition of bools, not {}", nameOf(condition.dtype()));
    const DType dtype = resultTypeIn(kind, {call["x"], call["y"]});
    return chosenBy(condition, asArray(kind, call["x"], dtype), asArray(kind, call["y"], dtype));
}

Object fillMasked(Call& call) {
    const Value tensor = subjectOf(call);
    const Value mask = arrayArgument(call, call["mask"]);
    if (mask.dtype() != DType::Bool)
        throw PythonError("RuntimeError", "masked_fill needs a mask of bools, not {}", nameOf(mask.dtype()));
    return chosenBy(mask, asArray(Kind::Tensor, call["value"], tensor.dtype()), tensor).copied();
}

/// NumPy leaves out a Python integer that no value of the dtype can pass.
Object effectiveBound(const Value& value, const Object& bound, bool isUpper) {
    if (value.kind == Kind::Tensor || !bound.is<std::int64_t>() || !isInteger(value.dtype()))
        return bound;
    const bool isIdle =
        isUpper ? bound.toNumber() >= highestOf(value.dtype()) : bound.toNumber() <= lowestOf(value.dtype());
    return isIdle ? Object() : bound;
}

void checkTorchClamp(const std::vector<Object>& operands, DType dtype) {
    if (operands.size() == 1)
        throw PythonError("RuntimeError", "clamp needs a min or a max");
    if (dtype == DType::Bool || isWideUnsigned(dtype))
        throw PythonError("NotImplementedError", "torch cannot clamp {}", nameOf(dtype));
}

Object clipArray(Call& call) {
    const Value value = subjectOf(call);
    const bool onlyUpper = call.name().starts_with("clamp_max");
    const Object low = onlyUpper ? Object() : effectiveBound(value, call["min"], false);
    const Object high = effectiveBound(value, call[onlyUpper && !call.wasGiven("max") ? "min" : "max"], true);
    std::vector<Object> operands = {value, low, high};
    std::erase_if(operands, [](const Object& operand) { return operand.isNone(); });
    const DType dtype = resultTypeIn(value.kind, operands);
    if (value.kind == Kind::Tensor)
        checkTorchClamp(operands, dtype);
    std::vector<Combination> limits;
    Shape shape = value.shape();
    for (const auto& [bound, operation] : {std::pair(low, Binary::Maximum), std::pair(high, Binary::Minimum)}) {
        if (bound.isNone())
            continue;
        const Array limit = asArray(value.kind, bound, dtype).array;
        shape = commonShape(value.kind, shape, limit.shape());
        // Of 0 and -0 the second operand wins: the value where it has two bounds or is torch's, else the bound.
        const bool keepsZero = value.kind == Kind::Tensor || operands.size() == 3;
        limits.push_back({operation, limit, keepsZero});
    }
    return resultLike(value, combineInTurn(value.array, limits, dtype));
}

Object replaceNonFinite(Call& call) {
    const Value value = subjectOf(call);
    const DType dtype = value.dtype();
    if (call.find("copy") != nullptr)
        call.requireDefaults({"copy"});
    if (!isFloat(dtype))
        return value.withValues(value.array);
    const auto standIn = [&](const char* parameter, double fallback) {
        const Array number = asArray(value.kind, call[parameter].isNone() ? fallback : call[parameter], dtype).array;
        if (number.size() != 1)
            throw Unsupported("`{}` is supported only with one number for {}", call.name(), parameter);
        return number.toDoubles().front();
    };
    const auto replacedAs = [&]<class Real>(Real nan, Real high, Real low) {
        return mapEach<Real>(value.array, [=](Real x) {
            return std::isnan(x) ? nan : std::isinf(x) ? (x > 0 ? high : low) : x;
        });
    };
    const double nan = standIn("nan", 0);
    const double high = standIn("posinf", highestOf(dtype));
    const double low = standIn("neginf", lowestOf(dtype));
    return value.withValues(
        dtype == DType::Float64
            ? replacedAs(nan, high, low)
            : cast(replacedAs(static_cast<float>(nan), static_cast<float>(high), static_cast<float>(low)), dtype));
}

} // namespace

void addChoosing(Library& library) {
    library.addForArrays({
        .title = "where",
        .spellings = spelt({.numpy = "where", .torch = "where"}),
        .parameters = {{"condition"}, {"x", None{}, "input"}, {"y", None{}, "other"}},
        .summary = "Takes the first value where the condition holds, and the second elsewhere.",
        .effect = {Motion::Pointwise, Change::Remap},
        .run = chooseWhere,
    });
    library.addForArrays({
        .title = "masked_fill",
        .spellings = spelt({.torch = "masked_fill", .tensor = "masked_fill masked_fill_"}),
        .parameters = {{"tensor"}, {"mask"}, {"value"}},
        .summary = "Puts one value wherever the mask is true.",
        .effect = {Motion::Pointwise, Change::Remap},
        .run = fillMasked,
    });
    library.addForArrays({
        .title = "clip",
        .spellings = spelt({.numpy = "clip",
                            .ndarray = "clip",
                            .torch = "clamp clip clamp_min clamp_max",
                            .tensor = "clamp clamp_ clip clip_ clamp_min clamp_min_ clamp_max clamp_max_"}),
        .parameters = {{"array"}, {"min", None{}, "a_min"}, {"max", None{}, "a_max"}},
        .summary = "Cuts values off at a lower and an upper limit.",
        .effect = {Motion::Pointwise, Change::Clip},
        .run = clipArray,
    });
    library.addForArrays({
        .title = "np.nan_to_num",
        .spellings = spelt({.numpy = "nan_to_num"}),
        .parameters = {{"array", {}, "x"},
                       {"copy", true},
                       idleParameter("nan", None{}),
                       idleParameter("posinf", None{}),
                       idleParameter("neginf", None{})},
        .summary = "Replaces NaN with zero, and infinities with the dtype's extremes.",
        .effect = {Motion::Pointwise},
        .run = replaceNonFinite,
    });
    library.addForArrays({
        .title = "torch.nan_to_num",
        .spellings = spelt({.torch = "nan_to_num", .tensor = "nan_to_num nan_to_num_"}),
        .parameters = {{"tensor"},
                       idleParameter("nan", None{}),
                       idleParameter("posinf", None{}),
                       idleParameter("neginf", None{})},
        .summary = "Replaces NaN with zero, and infinities with the dtype's extremes.",
        .effect = {Motion::Pointwise},
        .run = replaceNonFinite,
    });
}

} // namespace rangelens
