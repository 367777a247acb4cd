#include "core/ops/object.h"

#include "core/array/error.h"
#include "core/ops/call.h"
#include "core/ops/effort.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

const Value* singleNumber(const Object& object) {
    const Value* value = object.value();
    return value != nullptr && value->kind != Kind::Pil && value->array.size() == 1 ? value : nullptr;
}

std::string typeNameOf(const Value& value) {
    if (value.kind != Kind::Tensor)
        return value.kind == Kind::Pil ? "PIL.Image.Image" : "numpy.ndarray";
    if (value.tensorType == TensorType::Plain)
        return "torch.Tensor";
    return value.tensorType == TensorType::Image ? "torchvision.tv_tensors.Image" : "torchvision.tv_tensors.Mask";
}

template <class T>
bool isLastOwner(const T& held) {
    if constexpr (requires { held.use_count(); })
        return held.use_count() == 1;
    return false;
}

} // namespace

void checkNesting(int depth) {
    if (depth > maxNesting)
        throw LimitExceeded("this is nested more than {} deep; check for something that calls or contains itself",
                            maxNesting);
}

void checkLength(Index items) {
    if (items > maxSteps)
        throw LimitExceeded("a sequence of {} items is over the limit of {}; make it shorter", items, maxSteps);
}

Object::Object() = default;
Object::Object(None none) : variant_(none) {}
Object::Object(Ellipsis ellipsis) : variant_(ellipsis) {}
Object::Object(bool flag) : variant_(flag) {}
Object::Object(int number) : variant_(std::int64_t{number}) {}
Object::Object(std::int64_t number) : variant_(number) {}
Object::Object(double number) : variant_(number) {}
Object::Object(const char* text) : variant_(std::string(text)) {}
Object::Object(std::string text) : variant_(std::move(text)) {}
Object::Object(Symbol symbol) : variant_(std::move(symbol)) {}
Object::Object(Value value) : variant_(std::make_shared<ArrayObject>(ArrayObject{std::move(value)})) {}
Object::Object(ArrayRef array) : variant_(std::move(array)) {}
Object::Object(SequenceRef sequence) : variant_(std::move(sequence)) {}
Object::Object(DictRef dict) : variant_(std::move(dict)) {}
Object::Object(SliceRef slice) : variant_(std::move(slice)) {}
Object::Object(TransformRef transform) : variant_(std::move(transform)) {}
Object::Object(ForeignRef foreign) : variant_(std::move(foreign)) {}
Object::Object(Object&& other) noexcept = default;
Object& Object::operator=(Object&& other) noexcept = default;

Object::Object(const Object& other) : variant_(other.variant_) {
    if (const auto* text = get<std::string>())
        EffortMeter::note(std::ssize(*text) / 256 * effortPerStep);
}

Object& Object::operator=(const Object& other) {
    return *this = Object(other);
}

/// A loop can chain a hundred thousand objects, so what one holds is let go after it, not inside it on the stack.
Object::~Object() {
    thread_local std::vector<Variant>* waiting = nullptr;
    if (!std::visit([](const auto& held) { return isLastOwner(held); }, variant_))
        return;
    if (waiting != nullptr) {
        waiting->push_back(std::move(variant_));
        return;
    }
    std::vector<Variant> queue;
    waiting = &queue;
    for (variant_ = None{}; !queue.empty(); variant_ = None{}) {
        variant_ = std::move(queue.back());
        queue.pop_back();
    }
    waiting = nullptr;
}

Object Object::tuple(std::vector<Object> items) {
    return std::make_shared<Sequence>(Sequence{std::move(items), true});
}

Object Object::list(std::vector<Object> items) {
    return std::make_shared<Sequence>(Sequence{std::move(items), false});
}

Object Object::lazy(std::string_view type, std::vector<Object> items) {
    return std::make_shared<Sequence>(Sequence{std::move(items), false, type});
}

Object Object::tupleOf(const Shape& numbers) {
    return tuple({numbers.begin(), numbers.end()});
}

bool Object::isSymbol(std::string_view name) const {
    return is<Symbol>() && get<Symbol>()->name == name;
}

bool Object::isScalar() const {
    return isNumber() || (value() != nullptr && value()->kind == Kind::NdArray && value()->ndim() == 0);
}

bool Object::isCallable() const {
    return is<TransformRef>() || is<Symbol>() || (is<ForeignRef>() && (*get<ForeignRef>())->isCallable());
}

const Value* Object::value() const {
    return is<ArrayRef>() ? &(*get<ArrayRef>())->value : nullptr;
}

const Sequence* Object::sequence() const {
    return is<SequenceRef>() ? get<SequenceRef>()->get() : nullptr;
}

const std::vector<Object>* Object::items() const {
    return is<SequenceRef>() ? &(*get<SequenceRef>())->items : nullptr;
}

bool Object::toBool() const {
    if (isNumber() || singleNumber(*this) != nullptr)
        return toNumber() != 0;
    if (value() != nullptr && value()->kind != Kind::Pil)
        throw PythonError(value()->kind == Kind::Tensor ? "RuntimeError" : "ValueError",
                          "an array of {} values is neither true nor false; use .any() or .all()",
                          value()->array.size());
    if (items() != nullptr)
        return !items()->empty() || sequence()->isIterator();
    if (const auto* own = get<ForeignRef>();
        own != nullptr && ((*own)->hasMethod("__bool__") || (*own)->hasMethod("__len__")))
        throw Unsupported("asking whether a {} is true is not supported", typeName());
    if (is<DictRef>())
        return !(*get<DictRef>())->entries.empty();
    return is<std::string>() ? !toString().empty() : !isNone();
}

std::int64_t Object::toInteger() const {
    if (is<bool>())
        return *get<bool>() ? 1 : 0;
    if (is<std::int64_t>())
        return *get<std::int64_t>();
    const Value* number = singleNumber(*this);
    if (number == nullptr || isFloat(number->dtype()))
        throw PythonError("TypeError", "a whole number is needed here, not {}", typeName());
    return number->dtype() == DType::Int64 ? *number->array.contiguous().data<std::int64_t>()
                                           : static_cast<std::int64_t>(std::min(toNumber(), 0x1p62));
}

double Object::toNumber() const {
    if (is<double>())
        return *get<double>();
    if (isNumber())
        return static_cast<double>(toInteger());
    if (const Value* number = singleNumber(*this))
        return number->array.toDoubles().front();
    throw PythonError("TypeError", "a number is needed here, not {}", typeName());
}

const std::string& Object::toString() const {
    if (!is<std::string>())
        throw PythonError("TypeError", "a string is needed here, not {}", typeName());
    return *get<std::string>();
}

std::vector<Object> Object::toItems() const {
    if (items() != nullptr) {
        EffortMeter::note(std::ssize(*items()));
        return *items();
    }
    std::vector<Object> result;
    if (is<DictRef>()) {
        EffortMeter::note(std::ssize((*get<DictRef>())->entries));
        for (const auto& entry : (*get<DictRef>())->entries)
            result.push_back(entry.first);
    } else if (value() != nullptr && value()->kind != Kind::Pil && value()->ndim() > 0) {
        checkLength(value()->array.dim(0));
        EffortMeter::note(value()->array.dim(0) * effortPerStep);
        for (Index row = 0; row < value()->array.dim(0); ++row) {
            auto view = std::make_shared<ArrayObject>(**get<ArrayRef>());
            view->value = value()->selected(0, row);
            // NumPy's scalars are copies.
            if (value()->kind == Kind::NdArray && value()->ndim() == 1)
                view->value = view->value.copied();
            result.emplace_back(std::move(view));
        }
    } else if (is<std::string>()) {
        throw Unsupported("going through the letters of a string is not supported");
    } else {
        throw PythonError("TypeError", "'{}' object is not iterable", typeName());
    }
    return result;
}

std::string Object::typeName() const {
    if (value() != nullptr)
        return typeNameOf(*value());
    if (const Sequence* held = sequence())
        return std::string(held->isTuple ? "tuple" : held->isList() ? "list" : held->lazyType);
    if (is<TransformRef>())
        return (*get<TransformRef>())->spelt.spelling->name;
    if (is<ForeignRef>())
        return (*get<ForeignRef>())->typeName();
    constexpr std::array names = {"NoneType", "ellipsis", "bool", "int",  "float", "str",
                                  "type",     "",         "",     "dict", "slice"};
    return names.at(variant_.index());
}

Range Slice::over(Index length) const {
    const Index stride = step.isNone() ? 1 : std::clamp(step.toInteger(), -length - 1, length + 1);
    if (stride == 0)
        throw PythonError("ValueError", "slice step cannot be zero");
    const Index lowest = stride > 0 ? 0 : -1;
    const Index highest = lowest + length;
    const auto bound = [&](const Object& given, Index fallback) {
        if (given.isNone())
            return fallback;
        const Index position = given.toInteger();
        return std::clamp(position < 0 ? position + length : position, lowest, highest);
    };
    const Index first = bound(start, stride > 0 ? lowest : highest);
    const Index distance = (bound(stop, stride > 0 ? highest : lowest) - first) * (stride > 0 ? 1 : -1);
    return {first, distance > 0 ? (distance - 1) / std::abs(stride) + 1 : 0, stride};
}

} // namespace rangelens
