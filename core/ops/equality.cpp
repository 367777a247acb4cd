// When two objects are equal, and so are the same key of a dict.

#include "core/array/error.h"
#include "core/ops/effort.h"
#include "core/ops/object.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isWhole(const Object& scalar) {
    return scalar.value() != nullptr ? !isFloat(scalar.value()->dtype()) : !scalar.is<double>();
}

/// Beside one of NumPy's floats, a Python number is rounded to its dtype.
double numberBeside(const Object& scalar, const Object& other) {
    const bool isRounded = scalar.isNumber() && other.value() != nullptr && !isWhole(other);
    return isRounded ? Array::filled(scalar.toNumber(), {}, other.value()->dtype()).at({}) : scalar.toNumber();
}

bool areEqualScalars(const Object& left, const Object& right) {
    return numberBeside(left, right) == numberBeside(right, left) &&
           (!isWhole(left) || !isWhole(right) || left.toInteger() == right.toInteger());
}

bool isEqual(const Object& left, const Object& right, int depth) {
    checkNesting(depth);
    const auto areEqual = [&](const Object& a, const Object& b) { return isEqual(a, b, depth + 1); };
    if (left.is<SequenceRef>() && right.is<SequenceRef>()) {
        const Sequence& first = **left.get<SequenceRef>();
        const Sequence& second = **right.get<SequenceRef>();
        return &first == &second ||
               (first.isTuple == second.isTuple && std::ranges::equal(first.items, second.items, areEqual));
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
    const auto* sequence = key.get<SequenceRef>();
    if (key.is<DictRef>() || (sequence != nullptr && !(*sequence)->isTuple) ||
        (key.value() != nullptr && key.value()->kind != Kind::Tensor))
        throw PythonError("TypeError", "a {} cannot be the key of a dict", key.typeName());
    std::size_t hash = std::hash<const Value*>()(key.value());
    for (std::size_t i = 0; sequence != nullptr && i < key.items()->size(); ++i)
        hash = hash * 31 + hashOf((*key.items())[i], depth + 1);
    return hash;
}

} // namespace

bool Object::equals(const Object& other) const {
    EffortMeter::note(1);
    if (isScalar() && other.isScalar())
        return areEqualScalars(*this, other);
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

} // namespace rangelens
