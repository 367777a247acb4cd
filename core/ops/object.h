#pragma once

#include "core/array/value.h"

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace rangelens {

constexpr int maxNesting = 200;
constexpr Index maxSteps = 1'000'000;

// These throw LimitExceeded.
void checkNesting(int depth);
void checkLength(Index items);

class Object;
struct Sequence;
struct Dict;
struct Slice;
struct Transform;

struct None {};
struct Ellipsis {};

/// Something of a library, known by its full name: a module, function, class, dtype or enum member.
struct Symbol {
    std::string name;
};

/// A PIL image, ndarray or tensor as a Python object, which in-place operations change.
struct ArrayObject {
    Value value;
    /// The step that made it, once that is recorded.
    int stage = -1;
    /// How many of the in-place changes to its memory `value` already shows.
    std::size_t writesSeen = 0;
};

/// What only the evaluator understands, such as the user's functions and instances.
struct Foreign {
    virtual ~Foreign() = default;
    virtual std::string typeName() const = 0;
    virtual bool isCallable() const = 0;
    virtual bool hasMethod(std::string_view /*name*/) const { return false; }
};

using ArrayRef = std::shared_ptr<ArrayObject>;
using SequenceRef = std::shared_ptr<Sequence>;
using DictRef = std::shared_ptr<Dict>;
using SliceRef = std::shared_ptr<const Slice>;
using TransformRef = std::shared_ptr<const Transform>;
using ForeignRef = std::shared_ptr<Foreign>;

/// A Python object. Copies share what is mutable, as names do in Python.
class Object {
public:
    using Variant = std::variant<None, Ellipsis, bool, std::int64_t, double, std::string, Symbol, ArrayRef, SequenceRef,
                                 DictRef, SliceRef, TransformRef, ForeignRef>;

    Object();
    Object(None none);
    Object(Ellipsis ellipsis);
    Object(bool flag);
    Object(int number);
    Object(std::int64_t number);
    Object(double number);
    Object(const char* text);
    Object(std::string text);
    Object(Symbol symbol);
    Object(Value value);
    Object(ArrayRef array);
    Object(SequenceRef sequence);
    Object(DictRef dict);
    Object(SliceRef slice);
    Object(TransformRef transform);
    Object(ForeignRef foreign);
    // Out of line, since a variant's are slow to compile.
    Object(const Object& other);
    Object(Object&& other) noexcept;
    Object& operator=(const Object& other);
    Object& operator=(Object&& other) noexcept;
    ~Object();

    static Object tuple(std::vector<Object> items);
    static Object list(std::vector<Object> items);
    static Object lazy(std::string_view type, std::vector<Object> items);
    static Object tupleOf(const Shape& numbers);

    template <class T>
    bool is() const {
        return std::holds_alternative<T>(variant_);
    }
    template <class T>
    const T* get() const {
        return std::get_if<T>(&variant_);
    }
    bool isNone() const { return is<None>(); }
    /// A Python bool, int or float.
    bool isNumber() const { return is<bool>() || is<std::int64_t>() || is<double>(); }
    bool isSymbol(std::string_view name) const;
    /// A number of Python's or of NumPy's.
    bool isScalar() const;
    bool isCallable() const;
    /// Null unless it is a PIL image, ndarray or tensor.
    const Value* value() const;
    /// Null unless it is a tuple or list, or stands for one.
    const Sequence* sequence() const;
    const std::vector<Object>* items() const;

    // These raise TypeError for an object of another type. Arrays of one value count as numbers.
    bool toBool() const;
    std::int64_t toInteger() const;
    double toNumber() const;
    const std::string& toString() const;
    /// The items of a tuple or list, the keys of a dict, or the rows of an array.
    std::vector<Object> toItems() const;

    /// As in Python's messages: "int", "numpy.ndarray".
    std::string typeName() const;
    /// Python text that gives this object, for plain data; a short description otherwise.
    std::string repr() const;
    /// Python's `==` for scalars and plain data, and identity for the rest.
    bool equals(const Object& other) const;

private:
    Variant variant_;
};

struct Sequence {
    std::vector<Object> items;
    bool isTuple = false;
    /// Where Python would make the items only on demand, its type: "range", "dict_keys", "zip", "generator".
    std::string_view lazyType = {};

    bool isList() const { return !isTuple && lazyType.empty(); }
    bool canBeIndexed() const { return lazyType.empty() || lazyType == "range"; }
    /// Whether going through the items uses them up.
    bool isIterator() const { return !canBeIndexed() && !lazyType.starts_with("dict_"); }
};

struct Dict {
    /// In the order of insertion. Only `set` and `erase` change the keys.
    std::vector<std::pair<Object, Object>> entries;

    const Object* find(const Object& key) const;
    void set(Object key, Object value);
    void erase(const Object& key);

private:
    std::optional<std::size_t> placeOf(const Object& key, std::size_t hash) const;

    std::unordered_multimap<std::size_t, std::size_t> placesByHash_;
};

std::partial_ordering orderOfScalars(const Object& left, const Object& right);

/// Calls `visit` on the object, or on everything inside it if it is a tuple, list, dict or slice.
void forEachLeaf(const Object& object, const std::function<void(const Object&)>& visit);
/// The same tuples, lists and dicts, holding what `replace` makes of each thing inside.
Object mapLeaves(const Object& object, const std::function<Object(const Object&)>& replace);

struct Slice {
    Object start;
    Object stop;
    Object step;

    Range over(Index length) const;
};

} // namespace rangelens
