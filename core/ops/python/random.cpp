#include "core/ops/arrays/construction.h"
#include "core/ops/python/python.h"
#include "core/ops/randomness.h"

#include <algorithm>
#include <bit>

namespace rangelens {
namespace {

std::uint64_t checkedSpan(std::int64_t low, std::int64_t high) {
    if (low >= high)
        throw PythonError("ValueError", "there is no whole number from {} up to {} to draw", low, high);
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

/// `random.getrandbits`, which fills the low word first and takes the top bits of the last.
std::uint64_t pythonBits(Call& call, int count) {
    Twister& twister = call.context().randomness().python();
    if (count <= 32)
        return count == 0 ? 0 : twister.next() >> (32 - count);
    const std::uint64_t low = twister.next();
    return low | std::uint64_t{twister.next() >> (64 - count)} << 32;
}

/// Python draws as many bits as the span has, until they are in range.
std::int64_t pythonInteger(Call& call, std::int64_t low, std::int64_t high) {
    const std::uint64_t span = checkedSpan(low, high);
    while (true)
        if (const std::uint64_t drawn = pythonBits(call, std::bit_width(span)); drawn < span)
            return static_cast<std::int64_t>(low + drawn);
}

/// NumPy draws the bottom bits, and nothing where there is no choice.
std::int64_t numpyInteger(Call& call, std::int64_t low, std::int64_t high) {
    if (checkedSpan(low, high) > std::uint64_t{1} << 32)
        throw Unsupported("drawing from more than 2^32 whole numbers is not supported");
    const auto largest = static_cast<std::uint32_t>(high - low - 1);
    while (largest > 0)
        if (const std::uint32_t drawn = call.context().randomness().numpy().next() & (~0U >> std::countl_zero(largest));
            drawn <= largest)
            return low + drawn;
    return low;
}

using IntegerDraw = std::int64_t (*)(Call&, std::int64_t, std::int64_t);

Object drawBelow(Call& call, IntegerDraw draw) {
    const bool hasLow = !call["high"].isNone();
    return draw(call, hasLow ? call["low"].toInteger() : 0, call[hasLow ? "high" : "low"].toInteger());
}

Object drawItem(Call& call, IntegerDraw draw) {
    const std::vector<Object> items = call.first().toItems();
    return items[draw(call, 0, std::ssize(items))];
}

double spread(Call& call, double fraction) {
    return call["low"].toNumber() + (call["high"].toNumber() - call["low"].toNumber()) * fraction;
}

/// A tensor of the given size, drawn value by value.
template <class T>
Value drawTensor(const Object& size, DType dtype, const std::function<T()>& draw) {
    Shape shape;
    forEachLeaf(size, [&](const Object& length) { shape.push_back(length.toInteger()); });
    if (std::ranges::any_of(shape, [](Index length) { return length < 0; }))
        throw PythonError("RuntimeError", "a size cannot be negative");
    ArrayBuilder builder(dtype, shape);
    std::generate_n(builder.data<T>(), elementCount(shape), draw);
    return Value::tensor(std::move(builder).finish());
}

Object torchIntegers(Call& call) {
    const bool hasLow = call["high"].items() == nullptr && !call["high"].isNone();
    const std::int64_t low = hasLow ? call["low"].toInteger() : 0;
    const std::int64_t high = call[hasLow ? "high" : "low"].toInteger();
    return drawTensor<std::int64_t>(call[call["size"].isNone() ? "high" : "size"], DType::Int64,
                                    [&] { return call.context().randomness().torch().integer(low, high); });
}

void addDraw(Library& library, const std::string& name, std::vector<Parameter> parameters, Object (*draw)(Call&)) {
    library.add(plainFunction(name, std::move(parameters), "Draws at random, as it would after seeding with the seed.",
                              [draw](Call& call) {
                                  Object drawn = draw(call);
                                  const bool isOneValue = drawn.value() != nullptr && drawn.value()->array.size() == 1;
                                  if (isOneValue || drawn.is<double>())
                                      call.drawnText = fmt::format("{:.4g}", drawn.toNumber());
                                  else if (drawn.value() == nullptr)
                                      call.drawnText = drawn.repr();
                                  return drawn;
                              }));
}

void addSeeding(Library& library, const std::string& name, void (Randomness::*seed)(std::uint64_t)) {
    library.add(plainFunction(name, {{"seed"}}, "Starts that library's draws afresh.", [seed](Call& call) {
        if (call.first().isNone() || call.first().toInteger() < 0)
            throw Unsupported("seeding with {} is not supported", call.first().repr());
        call.context().randomness().wasReseeded = true;
        (call.context().randomness().*seed)(static_cast<std::uint64_t>(call.first().toInteger()));
        return None{};
    }));
}

/// What `torch.get_rng_state` gives.
struct SavedGenerator : Foreign {
    explicit SavedGenerator(TorchGenerator generator) : state(std::move(generator)) {}

    std::string typeName() const override { return "state of torch's generator"; }
    bool isCallable() const override { return false; }

    TorchGenerator state;
};

void addTorchState(Library& library) {
    library.add(plainFunction("torch.get_rng_state", {}, "Saves the state of torch's generator.", [](Call& call) {
        return ForeignRef(std::make_shared<SavedGenerator>(call.context().randomness().torch()));
    }));
    library.add(plainFunction(
        "torch.set_rng_state", {{"new_state"}}, "Makes torch repeat its draws from a saved state.", [](Call& call) {
            const auto* saved = call.first().is<ForeignRef>()
                                    ? dynamic_cast<SavedGenerator*>(call.first().get<ForeignRef>()->get())
                                    : nullptr;
            if (saved == nullptr)
                throw Unsupported("`set_rng_state` is supported only with what `torch.get_rng_state` gave");
            call.context().randomness().wasReseeded = true;
            call.context().randomness().restoreTorch(saved->state);
            return None{};
        }));
    library.define("torch.random", Symbol{"torch"});
}

void addPythonDraws(Library& library) {
    addSeeding(library, "random.seed", &Randomness::seedPython);
    addDraw(library, "random.random", {},
            [](Call& call) -> Object { return call.context().randomness().python().fraction(); });
    addDraw(library, "random.uniform", {{"low", {}, "a"}, {"high", {}, "b"}},
            [](Call& call) -> Object { return spread(call, call.context().randomness().python().fraction()); });
    addDraw(library, "random.randint", {{"a"}, {"b"}}, [](Call& call) -> Object {
        return pythonInteger(call, call["a"].toInteger(),
                             plainBinary(Binary::Add, call["b"].toInteger(), 1).toInteger());
    });
    addDraw(library, "random.randrange", {{"low"}, {"high", None{}}},
            [](Call& call) { return drawBelow(call, pythonInteger); });
    addDraw(library, "random.getrandbits", {{"k"}}, [](Call& call) -> Object {
        if (call.first().toInteger() < 0 || call.first().toInteger() >= 64)
            throw Unsupported("`getrandbits` is supported for 0 to 63 bits");
        return static_cast<std::int64_t>(pythonBits(call, static_cast<int>(call.first().toInteger())));
    });
    addDraw(library, "random.choice", {{"seq"}}, [](Call& call) { return drawItem(call, pythonInteger); });
}

void addNumpyDraws(Library& library) {
    addSeeding(library, "numpy.random.seed", &Randomness::seedNumpy);
    for (const char* name : {"numpy.random.random", "numpy.random.rand", "numpy.random.random_sample"})
        addDraw(library, name, {}, [](Call& call) -> Object { return call.context().randomness().numpy().fraction(); });
    addDraw(library, "numpy.random.uniform", {{"low", 0.0}, {"high", 1.0}},
            [](Call& call) -> Object { return spread(call, call.context().randomness().numpy().fraction()); });
    addDraw(library, "numpy.random.randint", {{"low"}, {"high", None{}}},
            [](Call& call) { return drawBelow(call, numpyInteger); });
    addDraw(library, "numpy.random.choice", {{"a"}}, [](Call& call) -> Object {
        if (call.first().isNumber())
            return numpyInteger(call, 0, call.first().toInteger());
        return asNdarray(call.first()).selected(0, numpyInteger(call, 0, std::ssize(call.first().toItems())));
    });
}

} // namespace

void addRandom(Library& library) {
    addPythonDraws(library);
    addNumpyDraws(library);
    addTorchState(library);
    addSeeding(library, "torch.manual_seed", &Randomness::seedTorch);
    addDraw(library, "torch.rand", {{"*size"}}, [](Call& call) -> Object {
        return drawTensor<float>(call.first(), DType::Float32,
                                 [&] { return call.context().randomness().torch().uniform(); });
    });
    addDraw(library, "torch.randint", {{"low"}, {"high", None{}}, {"size", None{}}}, torchIntegers);
}

} // namespace rangelens
