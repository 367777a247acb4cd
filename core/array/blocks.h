#pragma once

#include <cstddef>

namespace rangelens {

/// Uninitialised memory, aligned for any vector.
struct Block {
    std::byte* data = nullptr;
    std::size_t size = 0;
};

/// At least `bytes` long, or null if the system has none left.
Block acquireBlock(std::size_t bytes);
void releaseBlock(Block block);

} // namespace rangelens
