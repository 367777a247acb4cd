#include "core/array/buffer.h"

#include "core/array/error.h"

#include <sys/mman.h>

#include <cstdlib>

namespace rangelens {
namespace {

/// Equal for layouts that address the same elements, so that flips and permutes share their counts.
std::vector<Index> identityOf(Layout elements) {
    for (int axis = 0; axis < elements.ndim(); ++axis)
        if (elements.strides[axis] < 0)
            elements = elements.sliced(axis, {elements.shape[axis] - 1, elements.shape[axis], -1});
    elements = elements.permuted(elements.memoryOrder()).merged();
    std::vector<Index> key = std::move(elements.shape);
    key.insert(key.end(), elements.strides.begin(), elements.strides.end());
    key.push_back(elements.offset);
    return key;
}

} // namespace

Buffer::Buffer(Index bytes) : claim_(bytes) {
    // Faulting in small pages would take longer than most operations on a large image.
    constexpr Index hugePage = 2 << 20;
    const bool huge = bytes >= 2 * hugePage;
    const Index alignment = huge ? hugePage : slack;
    const auto size = static_cast<std::size_t>((bytes + slack + alignment - 1) / alignment * alignment);
    data_ = static_cast<std::byte*>(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
    if (data_ == nullptr)
        throw LimitExceeded("the system has no {} MiB of memory left for this array; use a smaller image", bytes >> 20);
    if (huge)
        madvise(data_, size, MADV_HUGEPAGE);
}

Buffer::~Buffer() {
    std::free(data_);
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
