#include "core/array/byte_order.h"

#include "core/array/parallel.h"
#include "core/array/pointwise.h"

#include <algorithm>

namespace rangelens {

void swapElementBytes(std::span<std::byte> bytes, int elementSize) {
    parallelFor(std::ssize(bytes) / elementSize, Index{1} << 18, [&](Index begin, Index end) {
        // With a compile-time size, the loop vectorises.
        visitElementSize(elementSize, [=]<class T>(T) {
            for (Index i = begin; i < end; ++i)
                std::reverse(bytes.data() + i * sizeof(T), bytes.data() + (i + 1) * sizeof(T));
        });
    });
}

Array withBytesSwapped(const Array& array) {
    const int bytes = byteSize(array.dtype());
    return mapValues({{array, array.dtype()}}, array.dtype(), [bytes](const void* const* in, void* out, Index count) {
        const std::span swapped(static_cast<std::byte*>(out), count * bytes);
        std::copy_n(static_cast<const std::byte*>(in[0]), swapped.size(), swapped.begin());
        swapElementBytes(swapped, bytes);
    });
}

} // namespace rangelens
