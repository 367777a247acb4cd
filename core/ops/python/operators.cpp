#include "core/ops/arrays/binary.h"
#include "core/ops/python/python.h"

namespace rangelens {
namespace {

struct OperatorName {
    const char* function;
    const char* title;
    Binary operation;
};

constexpr std::array<OperatorName, 18> binaryOperators = {{
    {"add", "add", Binary::Add},
    {"sub", "subtract", Binary::Subtract},
    {"mul", "multiply", Binary::Multiply},
    {"truediv", "divide", Binary::Divide},
    {"floordiv", "floor divide", Binary::FloorDivide},
    {"mod", "remainder", Binary::Remainder},
    {"pow", "power", Binary::Power},
    {"and_", "and", Binary::And},
    {"or_", "or", Binary::Or},
    {"xor", "xor", Binary::Xor},
    {"lshift", "shift left", Binary::ShiftLeft},
    {"rshift", "shift right", Binary::ShiftRight},
    {"eq", "equal", Binary::Equal},
    {"ne", "not equal", Binary::NotEqual},
    {"lt", "less", Binary::Less},
    {"le", "less or equal", Binary::LessOrEqual},
    {"gt", "greater", Binary::Greater},
    {"ge", "greater or equal", Binary::GreaterOrEqual},
}};

} // namespace

Object anyBinary(Binary operation, const Object& left, const Object& right) {
    const auto either = [&](Kind kind) {
        return (left.value() != nullptr && left.value()->kind == kind) ||
               (right.value() != nullptr && right.value()->kind == kind);
    };
    if (either(Kind::Tensor))
        return torchBinary(operation, left, right);
    return either(Kind::NdArray) ? numpyBinary(operation, left, right) : plainBinary(operation, left, right);
}

void addOperators(Library& library) {
    for (const auto& [function, title, operation] : binaryOperators)
        library.add({
            .title = title,
            .spellings = {{std::string("operator.") + function}},
            .parameters = {{"left"}, {"right"}},
            .summary = "Works value by value, with the broadcasting and promotion of its operands' library.",
            .motion = Motion::Pointwise,
            .run = [binary = operation](Call& call) { return anyBinary(binary, call["left"], call["right"]); },
            .handling = Handling::Holds,
        });
    library.add({
        .title = "negate",
        .spellings = {{"operator.neg"}},
        .parameters = {{"value"}},
        .summary = "Changes the sign; unsigned integers wrap around.",
        .motion = Motion::Pointwise,
        .run = [](Call& call) { return anyBinary(Binary::Multiply, call.first(), -1); },
    });
}

} // namespace rangelens
