#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/operators.h"

#include <cmath>

namespace rangelens {
namespace {

struct BinaryFunction {
    const char* title;
    Binary operation;
    std::string_view numpy;
    /// Functions and methods alike.
    std::string_view torch;
    std::string_view inPlace;
};

constexpr std::array<BinaryFunction, 18> binaryFunctions = {{
    {"add", Binary::Add, "add", "add", "add_"},
    {"sub", Binary::Subtract, "subtract", "sub subtract", "sub_"},
    {"mul", Binary::Multiply, "multiply", "mul multiply", "mul_"},
    {"div", Binary::Divide, "divide true_divide", "div divide true_divide", "div_"},
    {"floor_divide", Binary::FloorDivide, "floor_divide", "floor_divide", "floor_divide_"},
    {"remainder", Binary::Remainder, "remainder mod", "remainder", "remainder_"},
    {"pow", Binary::Power, "power pow", "pow", "pow_"},
    {"minimum", Binary::Minimum, "minimum", "minimum", ""},
    {"maximum", Binary::Maximum, "maximum", "maximum", ""},
    {"bitwise_and", Binary::And, "bitwise_and", "bitwise_and", ""},
    {"bitwise_or", Binary::Or, "bitwise_or", "bitwise_or", ""},
    {"bitwise_xor", Binary::Xor, "bitwise_xor", "bitwise_xor", ""},
    {"eq", Binary::Equal, "equal", "eq", ""},
    {"ne", Binary::NotEqual, "not_equal", "ne", ""},
    {"lt", Binary::Less, "less", "lt", ""},
    {"le", Binary::LessOrEqual, "less_equal", "le", ""},
    {"gt", Binary::Greater, "greater", "gt", ""},
    {"ge", Binary::GreaterOrEqual, "greater_equal", "ge", ""},
}};

struct UnaryFunction {
    const char* title;
    Unary operation;
    ArrayNames names;
    const char* summary;
};

constexpr std::array<UnaryFunction, 9> unaryFunctions = {{
    {"neg", Unary::Negate, {"negative", "", "neg", "neg neg_"}, "Changes the sign; unsigned integers wrap around."},
    {"invert", Unary::Invert, {"invert bitwise_not", "", "bitwise_not", "bitwise_not"}, "Flips every bit."},
    {"abs", Unary::Abs, {"abs absolute", "", "abs", "abs abs_"}, "Drops the sign."},
    {"floor", Unary::Floor, {"floor", "", "floor", "floor floor_"}, "Rounds down."},
    {"ceil", Unary::Ceil, {"ceil", "", "ceil", "ceil ceil_"}, "Rounds up."},
    {"trunc", Unary::Truncate, {"trunc", "", "trunc", "trunc trunc_"}, "Rounds towards zero."},
    {"sqrt", Unary::Sqrt, {"sqrt", "", "sqrt", "sqrt sqrt_"}, "Takes the square root; a negative value gives NaN."},
    {"isnan", Unary::IsNan, {"isnan", "", "isnan", "isnan"}, "Tells which values are NaN."},
    {"isfinite", Unary::IsFinite, {"isfinite", "", "isfinite", "isfinite"}, "Tells which values are ordinary numbers."},
}};

Object binaryFunction(const Call& call, Binary operation) {
    const Object& other = call["other"];
    if (libraryOf(call) == Kind::NdArray) {
        if (other.value() != nullptr && other.value()->kind == Kind::Tensor)
            throw Unsupported("`np.{}` of a tensor is not supported; call .numpy() on it first", call.name());
        return numpyBinary(operation, call.first(), other);
    }
    if (operation == Binary::Minimum || operation == Binary::Maximum)
        arrayArgument(call, other);
    if (operation == Binary::Divide && call["rounding_mode"].equals("floor"))
        operation = Binary::FloorDivide;
    else
        call.requireDefaults({"rounding_mode"});
    return torchBinary(operation, call.first(), other);
}

Object logicalFunction(Call& call) {
    const Value left = arrayArgument(call, call.first());
    const Value right = arrayArgument(call, call["other"]);
    commonShape(left.kind, left.shape(), right.shape());
    const Binary operation = call.name() == "logical_and"  ? Binary::And
                             : call.name() == "logical_or" ? Binary::Or
                                                           : Binary::Xor;
    return binaryResult(operation, left, right, combine(operation, left.array, right.array, DType::Bool));
}

Object roundArray(Call& call) {
    Value value = subjectOf(call);
    if (call.name() == "rint" && call.wasGiven("decimals"))
        throw Unsupported("`rint` with an array for its result is not supported");
    if (call.name() == "rint" || (value.kind == Kind::NdArray && value.dtype() == DType::Bool))
        value = toDType(value, numpyPromoted(value.dtype(), DType::Float16));
    const Index decimals = call["decimals"].toInteger();
    if (decimals == 0 || (decimals > 0 && value.kind == Kind::NdArray && isInteger(value.dtype())))
        return arrayUnary(Unary::Round, value);
    constexpr Index mostDecimals = 10;
    if (decimals < 0 || decimals > mostDecimals || value.dtype() < DType::Float32)
        throw Unsupported("rounding {} to {} decimals is not supported", nameOf(value.dtype()), decimals);
    const double factor = std::pow(10.0, static_cast<double>(decimals));
    const Array rounded = apply(Unary::Round, combine(Binary::Multiply, value.array, factor));
    return value.withValues(combine(Binary::Divide, rounded, factor));
}

void addBinaryFunctions(Library& library) {
    for (const auto& [title, operation, numpy, torch, inPlace] : binaryFunctions) {
        const std::string methods = std::string(torch) + ' ' + std::string(inPlace);
        library.addForArrays({
            .title = title,
            .spellings = spelt({.numpy = numpy, .torch = torch, .tensor = methods}),
            .parameters = {{"array"},
                           {"other", {}, "exponent"},
                           {.name = "rounding_mode", .fallback = None{}, .isKeywordOnly = true}},
            .summary = "Works value by value, with the broadcasting and promotion of its library.",
            .effect = {Motion::Pointwise, changeBy(operation)},
            .run = [binary = operation](Call& call) { return binaryFunction(call, binary); },
        });
    }
    constexpr std::string_view logical = "logical_and logical_or logical_xor";
    library.addForArrays({
        .title = "logical_and",
        .spellings = spelt({.numpy = logical, .torch = logical, .tensor = logical}),
        .parameters = {{"array"}, {"other"}},
        .summary = "Combines two conditions. Any value but zero counts as true.",
        .effect = {Motion::Pointwise},
        .run = logicalFunction,
    });
    library.addForArrays({
        .title = "dot",
        .spellings = spelt({.numpy = "dot matmul", .ndarray = "dot"}),
        .parameters = {{"array"}, {"other", {}, "b"}},
        .summary = "Adds up each pixel's channels, times a weight for each. Integers only.",
        .effect = {Motion::MixesChannels, Change::Remap},
        .run = [](Call& call) { return arrayMatmul(call.first(), call["other"]); },
    });
}

} // namespace

void addElementwise(Library& library) {
    addBinaryFunctions(library);
    for (const auto& [title, operation, names, summary] : unaryFunctions)
        library.addForArrays({
            .title = title,
            .spellings = spelt(names),
            .parameters = {{"array"}},
            .summary = summary,
            .effect = {Motion::Pointwise, operation == Unary::Floor ? Change::RoundDown : Change::Other},
            .run = [unary = operation](Call& call) { return arrayUnary(unary, subjectOf(call)); },
        });
    library.addForArrays({
        .title = "round",
        .spellings =
            spelt({.numpy = "round around rint", .ndarray = "round", .torch = "round", .tensor = "round round_"}),
        .parameters = {{"array"}, {"decimals", 0}},
        .summary = "Rounds to the nearest number, and halves to the even one.",
        .effect = {Motion::Pointwise},
        .run = roundArray,
    });
    library.addForArrays({
        .title = "logical_not",
        .spellings = spelt({.numpy = "logical_not", .torch = "logical_not", .tensor = "logical_not"}),
        .parameters = {{"array"}},
        .summary = "Tells which values are zero.",
        .effect = {Motion::Pointwise},
        .run = [](Call& call) { return arrayUnary(Unary::Invert, castValue(subjectOf(call), DType::Bool)); },
    });
}

} // namespace rangelens
