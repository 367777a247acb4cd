#include "core/ops/arrays/operators.h"
#include "core/array/listing.h"
#include "core/ops/effort.h"
#include "core/ops/python/python.h"

#include <algorithm>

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

bool isArrayOperand(const Object& operand) {
    return operand.value() != nullptr && operand.value()->kind != Kind::Pil;
}

Object augmented(Call& call, Binary operation) {
    const Object& left = call["left"];
    const Object& right = call["right"];
    // NumPy's scalars are immutable, and here they look like arrays without axes.
    if (isArrayOperand(left) && (left.value()->kind == Kind::Tensor || left.value()->ndim() > 0))
        return arrayInPlace(call, operation, *left.value(), right);
    const auto* list = left.get<SequenceRef>();
    if (list == nullptr || !(*list)->isList() || isArrayOperand(right))
        return anyBinary(operation, left, right);
    const Object result =
        plainBinary(operation, left, operation == Binary::Add ? Object::list(right.toItems()) : right);
    (*list)->items = *result.items();
    return left;
}

Object itemOf(Call& call) {
    const Object& container = call["container"];
    const Object& index = call["index"];
    if (isArrayOperand(container))
        return arrayItem(*container.value(), index);
    if (const auto* dict = container.get<DictRef>())
        return entryIn(**dict, index);
    if (container.is<std::string>() || container.is<Symbol>() || container.is<TransformRef>())
        throw Unsupported("indexing a {} is not supported", container.typeName());
    if (container.items() == nullptr || !container.sequence()->canBeIndexed())
        throw PythonError("TypeError", "'{}' object is not subscriptable", container.typeName());
    const Sequence& sequence = **container.get<SequenceRef>();
    if (!index.is<SliceRef>())
        return sequence.items[positionIn(sequence.items.size(), index)];
    const Range range = (*index.get<SliceRef>())->over(std::ssize(sequence.items));
    auto part = std::make_shared<Sequence>(Sequence{{}, sequence.isTuple, sequence.lazyType});
    for (Index i = 0; i < range.count; ++i)
        part->items.push_back(sequence.items[range.start + i * range.step]);
    return part;
}

Object storeItem(Call& call) {
    const Object& container = call["container"];
    const auto* list = container.get<SequenceRef>();
    if (const auto* dict = container.get<DictRef>())
        (*dict)->set(call["index"], call["value"]);
    else if (container.is<ForeignRef>() || container.is<Symbol>() || call["index"].is<SliceRef>())
        throw Unsupported("this assignment into a {} is not supported", container.typeName());
    else if (list != nullptr && (*list)->isList())
        (*list)->items[positionIn((*list)->items.size(), call["index"])] = call["value"];
    else
        throw PythonError("TypeError", "'{}' object does not support item assignment", container.typeName());
    return None{};
}

Object deleteItem(Call& call) {
    const Object& container = call["container"];
    const Object& index = call["index"];
    if (const auto* dict = container.get<DictRef>()) {
        entryIn(**dict, index);
        (*dict)->erase(index);
    } else if (container.items() != nullptr && container.sequence()->isList() && !index.is<SliceRef>()) {
        takeOut((*container.get<SequenceRef>())->items, index);
    } else {
        throw Unsupported("this use of `del` on a {} is not supported", container.typeName());
    }
    return None{};
}

Object setItem(Call& call) {
    call.effect.keepsOtherValues = true;
    return isArrayOperand(call.first()) ? setArrayItem(call, call.image(), call["index"], call["value"])
                                        : storeItem(call);
}

bool isIdentical(const Object& left, const Object& right) {
    if (left.is<SequenceRef>() && right.is<SequenceRef>())
        return left.items() == right.items();
    if (left.is<DictRef>() && right.is<DictRef>())
        return *left.get<DictRef>() == *right.get<DictRef>();
    // Many calls give back the very array that they got, and here that looks like a view.
    if (left.value() != nullptr && right.value() != nullptr && left.value() != right.value() &&
        left.value()->block == right.value()->block)
        throw Unsupported("`is` between arrays that share their memory is not supported");
    return left.typeName() == right.typeName() && left.equals(right);
}

bool isContained(const Object& item, const Object& container) {
    if (container.is<std::string>())
        return container.toString().contains(item.toString());
    if (isArrayOperand(container)) {
        const Object matches = anyBinary(Binary::Equal, container, item);
        return extremesOf(matches.value()->array).finite.value_or(Interval{}).high > 0;
    }
    if (const auto* dict = container.get<DictRef>())
        return (*dict)->find(item) != nullptr;
    const std::vector<Object> items = container.toItems();
    if (std::ranges::any_of(items, [](const Object& other) { return other.is<ForeignRef>(); }))
        throw Unsupported("looking among values that are not known is not supported");
    return std::ranges::any_of(items,
                               [&](const Object& other) { return anyBinary(Binary::Equal, item, other).toBool(); });
}

Operation operatorNamed(const std::string& function, std::string title, std::vector<Parameter> parameters,
                        std::string summary, const Effect& effect, std::function<Object(Call&)> run) {
    return {.title = std::move(title),
            .spellings = {{"operator." + function}},
            .parameters = std::move(parameters),
            .summary = std::move(summary),
            .effect = effect,
            .run = std::move(run),
            .handling = Handling::Holds};
}

void addArithmeticOperators(Library& library) {
    for (const auto& [name, title, binary] : binaryOperators) {
        const std::string function = name;
        const Binary operation = binary;
        library.add(
            operatorNamed(function, title, {{"left"}, {"right"}},
                          isComparison(operation) ? "Compares value by value, and gives True or False for each."
                                                  : "Works value by value; integers wrap around when they overflow.",
                          {Motion::Pointwise, changeBy(operation)},
                          [operation](Call& call) { return anyBinary(operation, call["left"], call["right"]); }));
        if (isComparison(operation))
            library.operations.back().handling = Handling::Reads;
        else
            library.add(operatorNamed(
                'i' + function.substr(0, function.find('_')), std::string(title) + " in place", {{"left"}, {"right"}},
                "Changes the values in place, so the dtype stays, and every view of them changes too.",
                {Motion::Pointwise, changeBy(operation)},
                [operation](Call& call) { return augmented(call, operation); }));
    }
    library.add(operatorNamed("neg", "negate", {{"value"}}, "Changes the sign; unsigned integers wrap around.",
                              {Motion::Pointwise}, [](Call& call) -> Object {
                                  if (isArrayOperand(call.first()))
                                      return arrayUnary(Unary::Negate, call.image());
                                  return call.first().is<double>() ? -call.first().toNumber()
                                                                   : plainBinary(Binary::Subtract, 0, call.first());
                              }));
    library.add(operatorNamed("pos", "plus", {{"value"}}, "Changes nothing.", {Motion::Pointwise},
                              [](Call& call) { return anyBinary(Binary::Multiply, call.first(), 1); }));
    library.add(operatorNamed("invert", "invert", {{"value"}}, "Inverts every bit, which swaps True and False.",
                              {Motion::Pointwise}, [](Call& call) -> Object {
                                  if (isArrayOperand(call.first()))
                                      return arrayUnary(Unary::Invert, call.image());
                                  return ~call.first().toInteger();
                              }));
    library.add(operatorNamed("matmul", "matrix product", {{"left"}, {"right"}}, "Multiplies as matrices.",
                              {Motion::MixesChannels},
                              [](Call& call) { return arrayMatmul(call["left"], call["right"]); }));
}

void addLogicalOperators(Library& library) {
    const auto add = [&](const std::string& function, bool (*test)(const Object&, const Object&)) {
        library.add(operatorNamed(function, function, {{"left"}, {"right", None{}}}, "Gives True or False.",
                                  {Motion::None}, [test](Call& call) { return test(call["left"], call["right"]); }));
    };
    add("not_", [](const Object& value, const Object&) { return !value.toBool(); });
    add("is_", isIdentical);
    add("is_not", [](const Object& left, const Object& right) { return !isIdentical(left, right); });
    add("in_", isContained);
    add("not_in", [](const Object& item, const Object& container) { return !isContained(item, container); });
}

} // namespace

std::size_t positionIn(std::size_t length, const Object& index) {
    const Index given = index.toInteger();
    const auto count = static_cast<Index>(length);
    if (given < -count || given >= count)
        throw PythonError("IndexError", "index {} is out of range for {} items", given, length);
    return static_cast<std::size_t>(given < 0 ? given + count : given);
}

Object takeOut(std::vector<Object>& list, const Object& index) {
    const auto position = list.begin() + static_cast<Index>(positionIn(list.size(), index));
    Object item = *position;
    EffortMeter::note(list.end() - position);
    list.erase(position);
    return item;
}

const Object& entryIn(const Dict& dict, const Object& key) {
    if (const Object* found = dict.find(key))
        return *found;
    constexpr std::size_t mostShown = 20;
    const auto keyOf = [](const auto& entry) { return entry.first.repr(); };
    throw PythonError("KeyError", "there is no key {} among [{}]", key.repr(),
                      listed(dict.entries, keyOf, ", ", mostShown));
}

Object anyBinary(Binary operation, const Object& left, const Object& right) {
    // `[x] * 3` repeats the list even if the count is one of NumPy's integers.
    const bool repeats = operation == Binary::Multiply && left.items() != nullptr && isArrayOperand(right) &&
                         right.value()->ndim() == 0 && isInteger(right.value()->dtype());
    return (isArrayOperand(left) || isArrayOperand(right)) && !repeats ? arrayBinary(operation, left, right)
                                                                       : plainBinary(operation, left, right);
}

void addOperators(Library& library) {
    addArithmeticOperators(library);
    addLogicalOperators(library);
    library.add(operatorNamed("getitem", "index", {{"container"}, {"index"}},
                              "Picks some of the values. A slice is a view, which shares its memory with the whole.",
                              {.motion = Motion::Rearranges, .move = Move::Select}, itemOf));
    library.add(operatorNamed("setitem", "assign", {{"container"}, {"index"}, {"value"}},
                              "Overwrites some of the values in place, cast to the array's dtype.",
                              {Motion::Pointwise, Change::Remap}, setItem));
    library.add(plainFunction("operator.store", {{"container"}, {"index"}, {"value"}},
                              "Puts a value into a list or dict.", storeItem, Handling::Stores));
    library.add(plainFunction("operator.delitem", {{"container"}, {"index"}}, "Takes a value out of a list or dict.",
                              deleteItem, Handling::Holds));
}

} // namespace rangelens
