#include "core/ops/arrays/operators.h"
#include "core/ops/python/python.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rangelens {
namespace {

template <class Number>
Number parsedNumber(const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size())
        throw Unsupported("reading '{}' as a number is not supported", text);
    return number;
}

const Object& convertibleIn(Call& call) {
    if (const Value* value = call.first().value();
        value != nullptr && value->kind == Kind::NdArray && value->ndim() > 0)
        throw PythonError("TypeError", "{}() takes no ndarray with axes; call its .item() method", call.name());
    return call.first();
}

Object toInt(Call& call) {
    const Object& number = convertibleIn(call);
    if (number.is<std::string>())
        return parsedNumber<std::int64_t>(number.toString());
    const bool isReal = number.is<double>() || (number.value() != nullptr && isFloat(number.value()->dtype()));
    return isReal ? wholeNumber(std::trunc(number.toNumber())) : number.toInteger();
}

Object rounded(Call& call) {
    const Object& number = call["number"];
    if (number.value() != nullptr && (number.value()->kind != Kind::NdArray || number.value()->ndim() > 0))
        throw PythonError("TypeError", "round() does not take {}; call its .round() method", number.typeName());
    if (call["ndigits"].isNone())
        return wholeNumber(std::nearbyint(number.toNumber()));
    const std::int64_t digits = call["ndigits"].toInteger();
    if (digits < 0 || digits > 300 || number.value() != nullptr)
        throw Unsupported("this use of round() with digits is not supported");
    // Python rounds the decimal expansion, not a scaled float.
    return number.is<double>() ? parsedNumber<double>(fmt::format("{:.{}f}", number.toNumber(), digits)) : number;
}

Object extremeOf(Call& call, Binary beats) {
    const std::vector<Object>& given = *call["values"].items();
    const std::vector<Object> values = given.size() == 1 ? given.front().toItems() : given;
    if (values.empty())
        throw PythonError("ValueError", "{}() needs at least one value", call.name());
    call.effect.change = Change::Clip;
    const Object* best = &values.front();
    for (const Object& value : values)
        if (anyBinary(beats, value, *best).toBool())
            best = &value;
    return *best;
}

Object summed(Call& call) {
    // Since 3.12, Python keeps the rounding errors of a sum of floats and adds them at the end.
    Object total = call["start"];
    double lost = 0;
    for (const Object& value : call["iterable"].toItems()) {
        Object next = anyBinary(Binary::Add, total, value);
        if (total.is<double>() && value.is<double>()) {
            const auto [small, large] = std::minmax({total.toNumber(), value.toNumber()},
                                                    [](double a, double b) { return std::abs(a) < std::abs(b); });
            lost += (large - next.toNumber()) + small;
        }
        total = std::move(next);
    }
    return total.is<double>() && std::isfinite(lost) ? total.toNumber() + lost : total;
}

Object countItems(Call& call) {
    const Object& object = call.first();
    if (object.is<std::string>() || object.is<ForeignRef>() || object.is<TransformRef>())
        throw Unsupported("len() of a {} is not supported", object.typeName());
    if (const Value* value = object.value(); value != nullptr && value->kind != Kind::Pil && value->ndim() > 0)
        return value->array.dim(0);
    if (object.items() != nullptr && object.sequence()->isIterator())
        throw PythonError("TypeError", "a {} has no len(); put `list()` around it", object.typeName());
    if (const auto* dict = object.get<DictRef>())
        return std::ssize((*dict)->entries);
    return object.items() != nullptr ? std::ssize(*object.items()) : std::ssize(object.toItems());
}

bool isInstance(const Object& object, const Object& type) {
    if (const auto* types = type.items())
        return std::ranges::any_of(*types, [&](const Object& one) { return isInstance(object, one); });
    if (!type.is<Symbol>() || object.is<ForeignRef>())
        throw Unsupported("isinstance() with a class of your own is not supported");
    const std::string& name = type.get<Symbol>()->name;
    const Value* value = object.value();
    if (value != nullptr && value->kind == Kind::NdArray && value->ndim() == 0)
        throw Unsupported("isinstance() of a NumPy scalar is not supported");
    if (name == "torch.Tensor")
        return value != nullptr && value->kind == Kind::Tensor;
    if (name == "builtins.int" || name == "numbers.Integral")
        return object.isNumber() && !object.is<double>();
    if (name == "numbers.Number" || name == "numbers.Real")
        return object.isNumber();
    if (name == "collections.abc.Sequence")
        return object.items() != nullptr ? object.sequence()->canBeIndexed() : object.is<std::string>();
    if (name.ends_with("Tensor") && name.starts_with("torch."))
        throw Unsupported("isinstance() with {} is not supported", name);
    return name == object.typeName() || name == "builtins." + object.typeName();
}

void addNumberFunctions(Library& library) {
    library.add(plainFunction("builtins.int", {{"x", 0}}, "Makes a whole number, cutting off any fraction.", toInt));
    library.add(plainFunction("builtins.float", {{"x", 0}}, "Makes a float.", [](Call& call) {
        const Object& number = convertibleIn(call);
        return number.is<std::string>() ? parsedNumber<double>(number.toString()) : number.toNumber();
    }));
    library.add(plainFunction("builtins.round", {{"number"}, {"ndigits", None{}}},
                              "Rounds; a half goes to the even neighbour.", rounded));
    library.add(plainFunction("builtins.min", {{"*values"}}, "The smallest value.",
                              [](Call& call) { return extremeOf(call, Binary::Less); }));
    library.add(plainFunction("builtins.max", {{"*values"}}, "The largest value.",
                              [](Call& call) { return extremeOf(call, Binary::Greater); }));
    library.add(plainFunction("builtins.sum", {{"iterable"}, {"start", 0}}, "Adds the values up.", summed));
    library.add(plainFunction("builtins.pow", {{"base"}, {"exp"}}, "Raises to a power.",
                              [](Call& call) { return anyBinary(Binary::Power, call["base"], call["exp"]); }));
    library.add(
        plainFunction("builtins.divmod", {{"x"}, {"y"}}, "The floored quotient and the remainder.", [](Call& call) {
            return Object::tuple({anyBinary(Binary::FloorDivide, call["x"], call["y"]),
                                  anyBinary(Binary::Remainder, call["x"], call["y"])});
        }));
    library.add(plainFunction("builtins.abs", {{"x"}}, "Drops the sign.", [](Call& call) -> Object {
        const Object& number = call.first();
        if (number.value() != nullptr)
            return arrayUnary(Unary::Abs, *number.value());
        return std::signbit(number.toNumber()) ? plainBinary(Binary::Multiply, number, -1) : number;
    }));
    library.operations.back().effect.motion = Motion::Pointwise;
}

} // namespace

std::int64_t wholeNumber(double number) {
    if (!std::isfinite(number))
        throw PythonError(std::isnan(number) ? "ValueError" : "OverflowError", "{} cannot become a whole number",
                          number);
    if (std::abs(number) >= 0x1p63)
        throw LimitExceeded("this whole number needs more than 64 bits; use a smaller one");
    return static_cast<std::int64_t>(number);
}

void addBuiltins(Library& library) {
    addNumberFunctions(library);
    library.add(plainFunction("builtins.bool", {{"x", false}}, "True or False.",
                              [](Call& call) { return call.first().toBool(); }));
    library.add(plainFunction("builtins.len", {{"obj"}}, "The number of items.", countItems, Handling::Holds));
    library.add(plainFunction("builtins.callable", {{"obj"}}, "Whether it can be called.",
                              [](Call& call) { return call.first().isCallable(); }));
    library.add(plainFunction(
        "builtins.isinstance", {{"obj"}, {"types"}}, "Whether it is of a type.",
        [](Call& call) { return isInstance(call["obj"], call["types"]); }, Handling::Holds));
    library.add(plainFunction("builtins.str", {{"object", ""}}, "Makes a string of a string or a number.",
                              [](Call& call) -> Object {
                                  if (!call.first().is<std::string>() && !call.first().isNumber())
                                      throw Unsupported("str() of a {} is not supported", call.first().typeName());
                                  return call.first().isNumber() ? call.first().repr() : call.first();
                              }));
    library.add(plainFunction("builtins.type", {{"object"}}, "The type of an object.", [](Call& call) {
        const Object& object = call.first();
        // A PIL image from a file has a subclass of its format.
        if (object.is<ForeignRef>() || (object.value() != nullptr && object.value()->kind == Kind::Pil))
            throw Unsupported("type() of a {} is not supported; use isinstance()", object.typeName());
        const std::string name = object.typeName();
        return Symbol{!name.contains('.') ? "builtins." + name : name};
    }));
    for (const char* name : {"numbers.Number", "numbers.Real", "numbers.Integral", "collections.abc.Sequence"})
        library.declare(name);
}

} // namespace rangelens
