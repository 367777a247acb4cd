#include "core/array/blocks.h"

#include "core/array/limits.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace rangelens {
namespace {

constexpr std::size_t hugePage = 2 << 20;
constexpr std::size_t smallestHuge = 2 * hugePage;

/// The system clears fresh memory, which takes as long as most operations do. A step's temporaries and the next run of
/// an edited program have the sizes that were just freed, so a few large blocks are cached here.
class SpareBlocks {
public:
    Block take(std::size_t size) {
        const std::scoped_lock lock(mutex_);
        const auto fits = [&](const Block& block) { return block.size >= size && block.size <= size + size / 8; };
        if (const auto found = std::ranges::find_if(blocks_, fits); found != blocks_.end()) {
            const Block block = *found;
            bytes_ -= block.size;
            blocks_.erase(found);
            return block;
        }
        // Frees as many cached bytes as are about to be allocated, so that the cache never raises peak memory.
        shrinkTo(bytes_ - std::min(bytes_, size));
        return {};
    }

    void keep(Block block) {
        const std::scoped_lock lock(mutex_);
        blocks_.push_back(block);
        bytes_ += block.size;
        shrinkTo(static_cast<std::size_t>(memoryLimit() / 8));
    }

private:
    void shrinkTo(std::size_t bytes) {
        for (; bytes_ > bytes; blocks_.erase(blocks_.begin())) {
            bytes_ -= blocks_.front().size;
            std::free(blocks_.front().data);
        }
    }

    std::mutex mutex_;
    std::vector<Block> blocks_;
    std::size_t bytes_ = 0;
};

SpareBlocks& spareBlocks() {
    // Never destroyed, since a static array may be released after it.
    static auto* const spares = new SpareBlocks;
    return *spares;
}

} // namespace

Block acquireBlock(std::size_t bytes) {
    // Faulting in small pages would take longer than most operations on a large image.
    const bool isHuge = bytes >= smallestHuge;
    const std::size_t alignment = isHuge ? hugePage : 64;
    const std::size_t size = (bytes + alignment - 1) / alignment * alignment;
    if (const Block spare = isHuge ? spareBlocks().take(size) : Block{}; spare.data != nullptr)
        return spare;
    void* data = std::aligned_alloc(alignment, size);
    if (isHuge && data != nullptr)
        madvise(data, size, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(data), size};
}

void releaseBlock(Block block) {
    if (block.size > smallestHuge)
        spareBlocks().keep(block);
    else
        std::free(block.data);
}

} // namespace rangelens
