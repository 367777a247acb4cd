#pragma once

#include "core/array/blocks.h"
#include "core/array/layout.h"
#include "core/array/limits.h"

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>

namespace rangelens {

/// The codes that occur, in rising order, and how often each does.
struct CountedCodes {
    std::vector<std::uint16_t> codes;
    std::vector<Index> counts;
};
using CodeCounts = std::shared_ptr<const CountedCodes>;

/// The memory behind arrays, and what has been counted in it.
class Buffer {
public:
    /// Bytes past the end that may be touched, so that a vector need not stop short of the last element.
    static constexpr Index slack = 64;

    explicit Buffer(Index bytes);
    ~Buffer();
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    std::byte* data() const { return block_.data; }

    /// Null unless the same elements were counted before, in whatever order.
    CodeCounts countsOf(const Layout& elements) const;
    void remember(const Layout& elements, CodeCounts counts) const;

private:
    MemoryClaim claim_;
    Block block_;
    mutable std::mutex mutex_;
    mutable std::map<std::vector<Index>, CodeCounts> counts_;
};

} // namespace rangelens
