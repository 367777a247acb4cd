#include "core/io/item.h"
#include "core/ops/object.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

void appendRepr(std::string& text, const Object& object, int depth);

void appendSequence(std::string& text, const Sequence& sequence, int depth) {
    text += sequence.isTuple ? '(' : '[';
    for (const Object& item : sequence.items) {
        text += &item == sequence.items.data() ? "" : ", ";
        appendRepr(text, item, depth + 1);
    }
    text += !sequence.isTuple ? "]" : sequence.items.size() == 1 ? ",)" : ")";
}

void appendDict(std::string& text, const Dict& dict, int depth) {
    text += '{';
    for (const auto& entry : dict.entries) {
        text += &entry == dict.entries.data() ? "" : ", ";
        appendRepr(text, entry.first, depth + 1);
        text += ": ";
        appendRepr(text, entry.second, depth + 1);
    }
    text += '}';
}

std::string reprOfAtom(const Object& object) {
    if (object.is<double>()) {
        const std::string digits = fmt::format("{}", object.toNumber());
        return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
    }
    if (object.is<bool>())
        return object.toBool() ? "True" : "False";
    if (object.isNumber())
        return std::to_string(object.toInteger());
    if (object.isScalar())
        return fmt::format("np.{}({})", nameOf(object.value()->dtype()), object.toNumber());
    if (const auto* symbol = object.get<Symbol>())
        return symbol->name;
    if (object.isNone() || object.is<Ellipsis>())
        return object.isNone() ? "None" : "...";
    return '<' + object.typeName() + '>';
}

void appendRepr(std::string& text, const Object& object, int depth) {
    checkNesting(depth);
    checkLength(std::ssize(text));
    if (const auto* sequence = object.get<SequenceRef>())
        appendSequence(text, **sequence, depth);
    else if (const auto* dict = object.get<DictRef>())
        appendDict(text, **dict, depth);
    else if (object.is<std::string>())
        text += quotedAsPython(object.toString());
    else
        text += reprOfAtom(object);
}

} // namespace

std::string Object::repr() const {
    std::string text;
    appendRepr(text, *this, 0);
    return text;
}

} // namespace rangelens
