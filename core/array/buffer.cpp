#include "core/array/buffer.h"

#include "core/array/error.h"

namespace rangelens {
namespace {

/// Equal for layouts that address the same elements, so that flips and permutes share their counts.
std::vector<Index> identityOf(Layout elements) {
    for (int axis = 0; axis < elements.ndim(); ++axis)
        if (elements.strides[axis] < 0)
            elements = elements.sliced(axis, {elements.shape[axis] - 1, elements.shape[axis], -1});
    elements = elements.permuted(elements.memoryOrder()).merged();
    std::vector<Index> key = std::move(elements.shape);
    key.append_range(elements.strides);
    key.push_back(elements.offset);
    return key;
}

} // namespace

Buffer::Buffer(Index bytes) : claim_(bytes), block_(acquireBlock(static_cast<std::size_t>(bytes + slack))) {
    if (block_.data == nullptr)
        throw LimitExceeded("the system has no {} MiB of memory left for this array; use a smaller image", bytes >> 20);
}

Buffer::~Buffer() {
    releaseBlock(block_);
}

CodeCounts Buffer::countsOf(const Layout& elements) const {
    const std::scoped_lock lock(mutex_);
    const auto found = counts_.find(identityOf(elements));
    return found == counts_.end() ? nullptr : found->second;
}

void Buffer::remember(const Layout& elements, CodeCounts counts) const {
    constexpr std::size_t mostEntries = 64;
    const std::scoped_lock lock(mutex_);
    if (counts_.size() >= mostEntries)
        counts_.clear();
    counts_[identityOf(elements)] = std::move(counts);
}

} // namespace rangelens
