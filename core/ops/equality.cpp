// When two objects are equal, and so are the same key of a dict.

#include "core/array/error.h"
#include "core/ops/effort.h"
#include "core/ops/object.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Beside one of NumPy's floats, a Python number is rounded to its dtype.
long double numberBeside(const Object& scalar, const Object& other) {
    const auto isNumpyFloat = [](const Object& object) {
        return !object.isNumber() && isFloat(object.value()->dtype());
    };
    if (scalar.isNumber() && isNumpyFloat(other))
        return Array::filled(scalar.toNumber(), {}, other.value()->dtype()).at({});
    return scalar.is<double>() || isNumpyFloat(scalar) ? scalar.toNumber()
                                                       : static_cast<long double>(scalar.toInteger());
}

bool isEqual(const Object& left, const Object& right, int depth) {
    checkNesting(depth);
    const auto areEqual = [&](const Object& a, const Object& b) { return isEqual(a, b, depth + 1); };
    if (left.is<SequenceRef>() && right.is<SequenceRef>()) {
        if (left.sequence() == right.sequence() || left.typeName() != right.typeName())
            return left.sequence() == right.sequence();
        if (!left.sequence()->canBeIndexed())
            throw Unsupported("comparing a {} is not supported; put `list()` around it", left.typeName());
        return std::ranges::equal(*left.items(), *right.items(), areEqual);
    }
    if (left.is<DictRef>() && right.is<DictRef>()) {
        const Dict& first = **left.get<DictRef>();
        const Dict& second = **right.get<DictRef>();
        const auto isInSecond = [&](const auto& entry) {
            const Object* found = second.find(entry.first);
            return found != nullptr && areEqual(entry.second, *found);
        };
        return &first == &second ||
               (first.entries.size() == second.entries.size() && std::ranges::all_of(first.entries, isInSecond));
    }
    const auto isArray = [](const Object& object) { return object.value() != nullptr && !object.isScalar(); };
    if ((isArray(left) || isArray(right)) && left.value() != right.value())
        throw Unsupported("comparing containers that hold arrays is not supported");
    return left.equals(right);
}

/// Equal for equal keys. A tensor is a key by its identity.
std::size_t hashOf(const Object& key, int depth) {
    checkNesting(depth);
    EffortMeter::note(1);
    if (key.isScalar())
        return std::hash<double>()(key.toNumber());
    if (key.is<std::string>())
        return std::hash<std::string>()(key.toString());
    if (key.is<ForeignRef>())
        throw Unsupported("a {} as the key of a dict is not supported", key.typeName());
    const Sequence* sequence = key.sequence();
    if (key.is<DictRef>() || (sequence != nullptr && sequence->isList()) ||
        (key.value() != nullptr && key.value()->kind != Kind::Tensor))
        throw PythonError("TypeError", "a {} cannot be the key of a dict", key.typeName());
    std::size_t hash = std::hash<const Value*>()(key.value());
    for (std::size_t i = 0; sequence != nullptr && i < key.items()->size(); ++i)
        hash = hash * 31 + hashOf((*key.items())[i], depth + 1);
    return hash;
}

} // namespace

std::partial_ordering orderOfScalars(const Object& left, const Object& right) {
    return numberBeside(left, right) <=> numberBeside(right, left);
}

bool Object::equals(const Object& other) const {
    EffortMeter::note(1);
    if (isScalar() && other.isScalar())
        return std::is_eq(orderOfScalars(*this, other));
    for (const Object* side : {this, &other})
        if (const auto* own = side->get<ForeignRef>(); own != nullptr && (*own)->hasMethod("__eq__"))
            throw Unsupported("comparing a {} is not supported", side->typeName());
    if (variant_.index() != other.variant_.index())
        return false;
    if (is<SequenceRef>() || is<DictRef>())
        return isEqual(*this, other, 0);
    return std::visit(
        [&]<class T>(const T& mine) {
            if constexpr (std::is_empty_v<T>)
                return true;
            else if constexpr (std::is_same_v<T, Symbol>)
                return other.isSymbol(mine.name);
            else
                return mine == *other.get<T>();
        },
        variant_);
}

std::optional<std::size_t> Dict::placeOf(const Object& key, std::size_t hash) const {
    for (auto [candidate, end] = placesByHash_.equal_range(hash); candidate != end; ++candidate)
        if (entries[candidate->second].first.equals(key))
            return candidate->second;
    return std::nullopt;
}

const Object* Dict::find(const Object& key) const {
    const std::optional<std::size_t> place = placeOf(key, hashOf(key, 0));
    return place ? &entries[*place].second : nullptr;
}

void Dict::set(Object key, Object value) {
    const std::size_t hash = hashOf(key, 0);
    if (const std::optional<std::size_t> place = placeOf(key, hash)) {
        entries[*place].second = std::move(value);
        return;
    }
    placesByHash_.emplace(hash, entries.size());
    entries.emplace_back(std::move(key), std::move(value));
}

void Dict::erase(const Object& key) {
    const std::optional<std::size_t> place = placeOf(key, hashOf(key, 0));
    if (!place)
        return;
    EffortMeter::note(std::ssize(entries));
    entries.erase(entries.begin() + static_cast<Index>(*place));
    std::erase_if(placesByHash_, [&](const auto& known) { return known.second == *place; });
    for (auto& known : placesByHash_)
        known.second -= known.second > *place ? 1 : 0;
}

} // namespace rangelens
