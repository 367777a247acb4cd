#include "core/ops/randomness.h"

#include "core/array/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <random>
#include <sstream>

namespace rangelens {
namespace {

/// Fills the twister's state as the reference implementation's `init_by_array` does, which Python uses.
struct KeyedSeed {
    using result_type = std::uint32_t; // NOLINT(readability-identifier-naming): the standard's name

    void generate(std::uint32_t* state, std::uint32_t* end) const {
        const auto size = static_cast<std::uint32_t>(end - state);
        const auto mixedPrevious = [&](std::uint32_t i) { return state[i - 1] ^ (state[i - 1] >> 30); };
        state[0] = 19650218U;
        for (std::uint32_t i = 1; i < size; ++i)
            state[i] = 1812433253U * mixedPrevious(i) + i;
        std::uint32_t i = 1;
        for (std::uint32_t round = 0; round < 2 * size - 1; ++round) {
            const std::uint32_t word = seed >> 32 == 0 ? 0 : round % 2;
            state[i] = round < size ? (state[i] ^ (mixedPrevious(i) * 1664525U)) +
                                          static_cast<std::uint32_t>(seed >> 32 * word) + word
                                    : (state[i] ^ (mixedPrevious(i) * 1566083941U)) - i;
            if (++i == size) {
                state[0] = state[size - 1];
                i = 1;
            }
        }
        state[0] = 1U << 31;
    }

    std::uint64_t seed;
};

} // namespace

struct Twister::Engine : std::mt19937 {
    using std::mt19937::mt19937;
};

Twister::Twister(std::uint32_t seed) : engine_(std::make_unique<Engine>(seed)) {}
Twister::Twister(const Twister& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
Twister::~Twister() = default;

Twister& Twister::operator=(const Twister& other) {
    if (this != &other)
        *engine_ = *other.engine_;
    return *this;
}

Twister Twister::seededAsPython(std::uint64_t seed) {
    Twister twister(0);
    KeyedSeed keyed{seed};
    twister.engine_->seed(keyed);
    return twister;
}

void Twister::restore(std::span<const std::uint32_t> words, std::size_t used) {
    std::istringstream(fmt::format("{} {}", fmt::join(words, " "), used)) >> static_cast<std::mt19937&>(*engine_);
}

std::uint32_t Twister::next() {
    return static_cast<std::uint32_t>((*engine_)());
}

double Twister::fraction() {
    const double high = next() >> 5;
    return (high * 0x1p26 + (next() >> 6)) * 0x1p-53;
}

void TorchGenerator::restore(std::span<const std::byte> state) {
    struct Saved {
        std::uint64_t seed;
        /// One more than the words that are yet to be drawn.
        std::int32_t left;
        std::int32_t isSeeded;
        std::uint64_t next;
        std::array<std::uint64_t, std::mt19937::state_size> words;
    } saved{};
    std::memcpy(&saved, state.data(), std::min(state.size(), sizeof saved));
    if (state.size() < sizeof saved || saved.left < 1 || saved.left > std::ssize(saved.words))
        throw Unsupported("this is not a state of torch's generator");
    twister_.restore(std::vector<std::uint32_t>(saved.words.begin(), saved.words.end()),
                     saved.words.size() + 1 - saved.left);
}

std::uint64_t TorchGenerator::next64() {
    const std::uint64_t high = twister_.next();
    return high << 32 | twister_.next();
}

float TorchGenerator::uniform(float from, float to) {
    const float value = std::fma(static_cast<float>(twister_.next() & 0xffffffU) * 0x1p-24F, to - from, from);
    return value == to ? from : value;
}

double TorchGenerator::uniformDouble(double from, double to) {
    return std::fma(static_cast<double>(next64() & ((1ULL << 53) - 1)) * 0x1p-53, to - from, from);
}

std::int64_t TorchGenerator::integer(std::int64_t low, std::int64_t high) {
    if (low >= high)
        throw PythonError("RuntimeError", "there is no whole number from {} up to {} to draw", low, high);
    const std::uint64_t range = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    return static_cast<std::int64_t>((range >= 1U << 28 ? next64() : twister_.next()) % range +
                                     static_cast<std::uint64_t>(low));
}

std::vector<std::int64_t> TorchGenerator::permutation(std::int64_t count) {
    std::vector<std::int64_t> order(count);
    std::ranges::iota(order, 0);
    for (std::int64_t i = 0; i + 1 < count; ++i)
        std::swap(order[i], order[i + twister_.next() % (count - i)]);
    return order;
}

Randomness::Randomness(std::uint64_t seed) : torch_{seed}, numpy_{seed}, python_{seed} {
    torch_.hasRunSeed = numpy_.hasRunSeed = python_.hasRunSeed = true;
}

template <class Generator>
void Randomness::noteDraw(const Slot<Generator>& slot) {
    if (slot.lostAt >= 0)
        throw Unsupported("this random draw depends on line {}, which is not supported; remove that line", slot.lostAt);
    doubtOfLatestDraw_ = slot.doubtedAt;
    dependsOnSeed_ = dependsOnSeed_ || slot.hasRunSeed;
}

TorchGenerator& Randomness::torch() {
    noteDraw(torch_);
    if (!torch_.generator)
        torch_.generator = std::make_unique<TorchGenerator>(torch_.seed);
    return *torch_.generator;
}

Twister& Randomness::numpy() {
    noteDraw(numpy_);
    if (!numpy_.generator)
        numpy_.generator = std::make_unique<Twister>(static_cast<std::uint32_t>(numpy_.seed));
    return *numpy_.generator;
}

Twister& Randomness::python() {
    noteDraw(python_);
    if (!python_.generator)
        python_.generator = std::make_unique<Twister>(Twister::seededAsPython(python_.seed));
    return *python_.generator;
}

void Randomness::seedTorch(std::uint64_t seed) {
    torch_ = {seed};
}

void Randomness::restoreTorch(const TorchGenerator& state) {
    torch_ = {.generator = std::make_unique<TorchGenerator>(state)};
}

void Randomness::notePossibleDraw(int line) {
    torch_.doubtedAt = numpy_.doubtedAt = python_.doubtedAt = line;
}

void Randomness::seedNumpy(std::uint64_t seed) {
    numpy_ = {seed};
}

void Randomness::seedPython(std::uint64_t seed) {
    python_ = {seed};
}

void Randomness::noteSkipped(const std::string& function, int line) {
    constexpr std::array torchWords = {"rand",    "normal",        "uniform",  "bernoulli", "multinomial",
                                       "poisson", "exponential",   "cauchy",   "geometric", "dropout",
                                       "seed",    "set_rng_state", "set_state"};
    if (function.ends_with(".default_rng") || function.ends_with(".RandomState") || function.ends_with(".Random") ||
        (function.contains(".get") && function.contains("state")))
        return;
    const auto isMentioned = [&](const char* word) { return function.contains(word); };
    const bool isOfTorch =
        function.starts_with("torch.") && !function.starts_with("torch.cuda.") && !function.ends_with("normalize");
    // Libraries such as Lightning seed all three.
    const bool seedsAll = function.contains("seed") && !function.starts_with("torch.") && !function.contains("random.");
    if (seedsAll || function.starts_with("numpy.random."))
        numpy_.lostAt = line;
    if (seedsAll || function.starts_with("random."))
        python_.lostAt = line;
    if (seedsAll || function.ends_with(".get_params") || (isOfTorch && std::ranges::any_of(torchWords, isMentioned)))
        torch_.lostAt = line;
}

} // namespace rangelens
