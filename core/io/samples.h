#pragma once

#include "core/array/array.h"

#include <functional>

namespace rangelens {

/// Fills the memory with a file's bytes.
using Fill = std::function<void(std::span<std::byte>)>;

/// The bytes that such an array takes. Throws LimitExceeded if no array may have this shape.
Index storedSize(DType dtype, const Shape& shape);
/// Values that are stored one by one, in C order.
Array readSamples(DType dtype, const Shape& shape, bool isBigEndian, const Fill& fill);

/// Spreads out `count` samples of `bits` each, which are packed from the highest bit down.
template <class T>
void unpackSamples(const void* packed, int bits, Index count, T* into) {
    const auto* next = static_cast<const std::uint8_t*>(packed);
    std::uint32_t window = 0;
    int held = 0;
    for (Index i = 0; i < count; ++i) {
        for (; held < bits; held += 8)
            window = window << 8 | *next++;
        held -= bits;
        into[i] = static_cast<T>(window >> held & ((1U << bits) - 1));
    }
}

} // namespace rangelens
