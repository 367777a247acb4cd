#include "core/analysis/labels/label_counts.h"

#include "core/analysis/comparison.h"
#include "core/array/casts.h"
#include "core/array/parallel.h"
#include "core/array/runs.h"
#include "core/array/scan.h"
#include "core/array/table.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <mutex>

namespace rangelens {
namespace {

/// A hash table from the bits of two values to their pixels. It uses open addressing, since a node for each would be
/// much slower.
class PairCounter {
public:
    struct Slot {
        std::uint64_t before = 0;
        std::uint64_t after = 0;
        /// Zero while it is free.
        Index pixels = 0;
    };

    /// With many pixels to count, a sparse table pays: a few labels then hardly ever share a slot.
    explicit PairCounter(Index pixels) : shift_(pixels > 65536 ? 52 : 56), slots_(std::size_t{1} << (64 - shift_)) {}

    void add(std::uint64_t before, std::uint64_t after, Index pixels) {
        Slot& slot = slotOf(before, after);
        if (slot.pixels > 0)
            slot.pixels += pixels;
        else
            insert(slot, {before, after, pixels});
    }

    std::size_t size() const { return used_; }
    /// Whether a pair was dropped because the table is full.
    bool hasOverflowed() const { return hasOverflowed_; }

    std::vector<Slot> entries() const {
        std::vector<Slot> used;
        used.reserve(used_);
        std::ranges::copy_if(slots_, std::back_inserter(used), [](const Slot& slot) { return slot.pixels > 0; });
        return used;
    }

private:
    Slot& slotOf(std::uint64_t before, std::uint64_t after) {
        // Floats differ in their high bits, which a multiplication alone would not spread.
        const auto mixed = [](std::uint64_t bits, std::uint64_t factor) { return (bits ^ bits >> 32) * factor; };
        std::size_t at = (mixed(before, 0x9e3779b97f4a7c15) + mixed(after, 0x6a09e667f3bcc909)) >> shift_;
        while (((slots_[at].before ^ before) | (slots_[at].after ^ after)) != 0 && slots_[at].pixels > 0)
            at = (at + 1) & (~std::uint64_t{0} >> shift_);
        return slots_[at];
    }

    [[gnu::noinline]] void insert(Slot& place, Slot entry) {
        hasOverflowed_ = used_ == mostLabels;
        if (hasOverflowed_)
            return;
        place = entry;
        if (4 * ++used_ <= slots_.size())
            return;
        const std::vector<Slot> old = entries();
        slots_.assign(4 * slots_.size(), {});
        shift_ -= 2;
        for (const Slot& slot : old)
            slotOf(slot.before, slot.after) = slot;
    }

    /// Shifting a hash by this gives the index of a slot.
    int shift_;
    std::vector<Slot> slots_;
    std::size_t used_ = 0;
    bool hasOverflowed_ = false;
};

/// Masks are mostly long stretches of one value, so whole blocks are tried first.
template <class Before, class After>
RANGELENS_VECTORISED void countBitPairs(const Before* before, const After* after, Index count, PairCounter& counter) {
    constexpr Index block = 16;
    Index start = 0;
    for (; start + block <= count; start += block) {
        Before changesBefore = 0;
        After changesAfter = 0;
        for (Index i = 0; i < block; ++i) {
            changesBefore |= before[start + i] ^ before[start];
            changesAfter |= after[start + i] ^ after[start];
        }
        if (changesBefore == 0 && changesAfter == 0)
            counter.add(before[start], after[start], block);
        else
            for (Index i = start; i < start + block; ++i)
                counter.add(before[i], after[i], 1);
    }
    for (; start < count; ++start)
        counter.add(before[start], after[start], 1);
}

/// Labels are compared as 32 or 64 bits, so that the usual dtypes need no cast.
DType countedAs(const Array& array) {
    return byteSize(array.dtype()) < 4 ? DType::Float32 : array.dtype();
}

/// Reads two arrays in step, or one if they are the same.
class PairScan {
public:
    PairScan(const Array& before, const Array& after, const Layout& order)
        : before_(&before),
          after_(readsSameMemory(before, after) ? nullptr : &after),
          runs_(layoutsOf(before, after, order)) {}

    /// Empty if there are too many pairs, since those that were kept would then depend on the cores.
    std::optional<PairCounter> countInParallel() const {
        PairCounter total(before_->size());
        std::mutex mutex;
        std::atomic<bool> hasOverflowed = false;
        parallelFor(runs_.count(), 4 * runs_.grain(), [&](Index first, Index last) {
            PairCounter part(before_->size());
            for (Index run = first; run < last && !hasOverflowed && !part.hasOverflowed(); run += runs_.grain())
                count(run, std::min(run + runs_.grain(), last), part);
            const std::scoped_lock lock(mutex);
            // Entries come in the order of their hashes, and would all collide at one end of a smaller table.
            if (part.size() > total.size())
                std::swap(part, total);
            for (const PairCounter::Slot& slot : part.entries())
                total.add(slot.before, slot.after, slot.pixels);
            hasOverflowed = hasOverflowed || part.hasOverflowed() || total.hasOverflowed();
        });
        return hasOverflowed ? std::nullopt : std::optional(std::move(total));
    }

    PairCounter countInOrder() const {
        PairCounter counter(before_->size());
        count(0, runs_.count(), counter);
        return counter;
    }

    std::vector<LabelPair> pairsIn(const PairCounter& counter) const {
        const auto numberOf = [](std::uint64_t bits, const Array& array) {
            double number = 0;
            castRun(&bits, countedAs(array), &number, DType::Float64, 1);
            return number;
        };
        std::vector<LabelPair> pairs;
        for (const PairCounter::Slot& slot : counter.entries()) {
            const double before = numberOf(slot.before, *before_);
            pairs.push_back({before, after_ != nullptr ? numberOf(slot.after, *after_) : before, slot.pixels});
        }
        return pairs;
    }

private:
    static std::vector<Layout> layoutsOf(const Array& before, const Array& after, const Layout& order) {
        std::vector<Layout> layouts = {order};
        RunReader::addLayouts(before, layouts);
        RunReader::addLayouts(after, layouts);
        return layouts;
    }

    void count(Index first, Index last, PairCounter& counter) const {
        static constexpr std::array<std::uint32_t, Runs::longest> zeros{};
        RunReader readBefore(*before_, countedAs(*before_), runs_.strides() + 1);
        std::optional<RunReader> readAfter;
        if (after_ != nullptr)
            readAfter.emplace(*after_, countedAs(*after_), runs_.strides() + 3);
        const auto withBits = [](const Array* array, const void* run, const auto& use) {
            if (array != nullptr && byteSize(array->dtype()) == 8)
                use(static_cast<const std::uint64_t*>(run));
            else
                use(static_cast<const std::uint32_t*>(run));
        };
        runs_.visit(first, last, [&](const Index* offsets, Index length) {
            withBits(before_, readBefore.read(offsets + 1, length), [&](const auto* before) {
                withBits(after_, readAfter ? readAfter->read(offsets + 3, length) : zeros.data(),
                         [&](const auto* after) { countBitPairs(before, after, length, counter); });
            });
        });
    }

    const Array* before_;
    const Array* after_;
    Runs runs_;
};

std::vector<LabelPair> pairsByPixels(const Array& before, const Array& after) {
    const PairScan quick(before, after, before.stored().layout);
    const std::optional<PairCounter> all = quick.countInParallel();
    return all ? quick.pairsIn(*all)
               : quick.pairsIn(PairScan(before, after, Layout::dense(before.shape())).countInOrder());
}

std::optional<std::vector<LabelPair>> pairsByCodes(const Array& before, const Array& after) {
    if (before.stored().buffer != after.stored().buffer || !(before.stored().layout == after.stored().layout))
        return std::nullopt;
    for (int axis = 0; axis < before.ndim(); ++axis)
        if (choosesRowAlong(before, axis) != choosesRowAlong(after, axis))
            return std::nullopt;
    const auto first = tally(before, std::nullopt);
    const auto other = readsSameMemory(before, after) ? std::nullopt : tally(after, std::nullopt);
    const auto& second = readsSameMemory(before, after) ? first : other;
    if (!first || !second)
        return std::nullopt;
    const auto& [values, counts] = first->front();
    std::vector<LabelPair> pairs(counts.size());
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i] = {values[i], second->front().values[i], counts[i]};
    return pairs;
}

/// Drops NaN, and adds up the pairs whose numbers are equal.
std::vector<LabelPair> sortedPairs(std::vector<LabelPair> pairs) {
    std::erase_if(pairs, [](const LabelPair& pair) { return std::isnan(pair.before) || std::isnan(pair.after); });
    const auto precedes = [](const LabelPair& left, const LabelPair& right) {
        return left.before != right.before ? left.before < right.before : left.after < right.after;
    };
    if (!std::ranges::is_sorted(pairs, precedes))
        std::ranges::sort(pairs, precedes);
    std::vector<LabelPair> distinct;
    distinct.reserve(pairs.size());
    for (const LabelPair& pair : pairs) {
        if (!distinct.empty() && !precedes(distinct.back(), pair))
            distinct.back().pixels += pair.pixels;
        else if (distinct.size() < mostLabels) // Adding zero turns -0 into 0.
            distinct.push_back({pair.before + 0.0, pair.after + 0.0, pair.pixels});
    }
    return distinct;
}

} // namespace

std::vector<LabelPair> countPairs(const Array& before, const Array& after) {
    if (before.size() == 0)
        return {};
    std::optional<std::vector<LabelPair>> pairs = pairsByCodes(before, after);
    return sortedPairs(pairs ? *std::move(pairs) : pairsByPixels(before, after));
}

std::vector<LabelPair> countLabels(const Array& ids) {
    return countPairs(ids, ids);
}

Index countDistinct(const Array& array) {
    if (array.size() == 0 || hasCodes(array))
        return std::ssize(countLabels(array));
    const PairScan scan(array, array, array.stored().layout);
    const std::optional<PairCounter> all = scan.countInParallel();
    return static_cast<Index>(all ? sortedPairs(scan.pairsIn(*all)).size() : mostLabels);
}

std::vector<LabelPair> labelsAfter(std::vector<LabelPair> pairs) {
    for (LabelPair& pair : pairs)
        pair.before = pair.after;
    return sortedPairs(std::move(pairs));
}

} // namespace rangelens
