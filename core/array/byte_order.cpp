#include "core/array/byte_order.h"

#include "core/array/pointwise.h"

#include <algorithm>

namespace rangelens {

Array withBytesSwapped(const Array& array) {
    const auto bytes = static_cast<std::size_t>(byteSize(array.dtype()));
    return mapValues({{array, array.dtype()}}, array.dtype(), [bytes](const void* const* in, void* out, Index count) {
        for (std::size_t at = 0; at < static_cast<std::size_t>(count) * bytes; at += bytes) {
            const std::byte* element = static_cast<const std::byte*>(in[0]) + at;
            std::reverse_copy(element, element + bytes, static_cast<std::byte*>(out) + at);
        }
    });
}

} // namespace rangelens
