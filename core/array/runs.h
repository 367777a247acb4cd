#pragma once

#include "core/array/array.h"

#include <functional>

namespace rangelens {

/// Walks layouts of one shape in step, as evenly strided runs, in the order that suits the first one's memory.
class Runs {
public:
    static constexpr Index longest = 4096;
    /// Gets where the run starts in each layout.
    using Visitor = std::function<void(const Index* offsets, Index length)>;

    explicit Runs(const std::vector<Layout>& layouts);

    Index count() const { return count_; }
    /// The runs that are worth handing to another core.
    Index grain() const;
    const Index* strides() const { return strides_.data(); }
    void visit(Index first, Index last, const Visitor& visitor) const;

private:
    struct Loop {
        Index length = 1;
        std::vector<Index> strides;
    };

    static std::vector<Loop> loopsOver(const std::vector<Layout>& layouts);

    std::vector<Index> origins_;
    std::vector<Index> strides_;
    std::vector<Loop> loops_;
    /// The loop that steps from one piece of the run axis to the next.
    std::size_t pieceLoop_ = 0;
    Index axisLength_ = 1;
    Index pieceLength_ = longest;
    Index count_ = 0;
};

/// Reads runs of an array as consecutive values of a dtype. It takes up two layouts of a `Runs`.
class RunReader {
public:
    static void addLayouts(const Array& array, std::vector<Layout>& layouts);

    RunReader(const Array& array, DType readAs, const Index* strides);

    /// Valid until the next call.
    const void* read(const Index* offsets, Index length);

private:
    const void* readAnew(const Index* offsets, Index length);

    const Array* array_;
    DType readAs_;
    const Index* strides_;
    /// Grown when needed, since most runs are short rows of a table or are read in place.
    std::vector<std::uint64_t> gathered_;
    std::vector<std::uint64_t> converted_;
    /// The last run, if it repeats one value. A number in arithmetic gives the same run every time.
    struct {
        Index stored = 0;
        Index table = 0;
        Index length = 0;
        const void* values = nullptr;
    } repeated_;
};

/// Spreads consecutive values `stride` apart.
void scatterRun(const void* values, void* target, Index stride, Index length, int elementBytes);

} // namespace rangelens
