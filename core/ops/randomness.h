#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rangelens {

/// The Mersenne Twister, which torch, NumPy's `np.random` and Python's `random` all draw from.
class Twister {
public:
    /// Seeded as torch and NumPy seed it.
    explicit Twister(std::uint32_t seed);
    static Twister seededAsPython(std::uint64_t seed);
    Twister(const Twister& other);
    Twister& operator=(const Twister& other);
    ~Twister();

    /// Goes on from a saved state, of whose 624 words the first `used` have been drawn.
    void restore(std::span<const std::uint32_t> words, std::size_t used);
    std::uint32_t next();
    /// `random.random()` and `np.random.random()`.
    double fraction();

private:
    struct Engine;
    std::unique_ptr<Engine> engine_;
};

/// torch's generator on the CPU.
class TorchGenerator {
public:
    explicit TorchGenerator(std::uint64_t seed) : twister_(static_cast<std::uint32_t>(seed)) {}

    /// `torch.set_rng_state`. Throws Unsupported if it is no such state.
    void restore(std::span<const std::byte> state);
    /// `torch.rand(1)`, and `uniform_` on one float32.
    float uniform(float from = 0, float to = 1);
    double uniformDouble(double from, double to);
    /// `torch.randint`: from `low` up to but without `high`.
    std::int64_t integer(std::int64_t low, std::int64_t high);
    std::vector<std::int64_t> permutation(std::int64_t count);

private:
    std::uint64_t next64();

    Twister twister_;
};

/// The generators of one run. Each getter throws Unsupported once RangeLens has lost track of that generator.
class Randomness {
public:
    explicit Randomness(std::uint64_t seed);

    TorchGenerator& torch();
    Twister& numpy();
    Twister& python();
    void seedTorch(std::uint64_t seed);
    void restoreTorch(const TorchGenerator& state);
    void seedNumpy(std::uint64_t seed);
    void seedPython(std::uint64_t seed);
    /// Set by code that seeds a generator or restores its state.
    bool wasReseeded = false;

    /// Notes that a library's function was skipped. If it draws, no later draw can be passed off as Python's.
    void noteSkipped(const std::string& function, int line);
    /// Notes a skipped call that may draw, such as a network's constructor. Later draws are then only typical ones.
    void notePossibleDraw(int line);
    /// The line of such a call before the latest draw, or 0.
    int doubtOfLatestDraw() const { return doubtOfLatestDraw_; }
    /// Whether any draw came from the run's own seed, so that another seed could give another result.
    bool dependsOnSeed() const { return dependsOnSeed_; }

private:
    /// Made when first needed, since most programs draw nothing.
    template <class Generator>
    struct Slot {
        std::uint64_t seed = 0;
        std::unique_ptr<Generator> generator;
        /// The line of the skipped draw, or -1.
        int lostAt = -1;
        int doubtedAt = 0;
        bool hasRunSeed = false;
    };

    template <class Generator>
    void noteDraw(const Slot<Generator>& slot);

    Slot<TorchGenerator> torch_;
    Slot<Twister> numpy_;
    Slot<Twister> python_;
    int doubtOfLatestDraw_ = 0;
    bool dependsOnSeed_ = false;
};

} // namespace rangelens
