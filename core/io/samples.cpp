#include "core/io/samples.h"

#include "core/array/element.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"

#include <algorithm>
#include <bit>

namespace rangelens {

static_assert(std::endian::native == std::endian::little);

Index storedSize(DType dtype, const Shape& shape) {
    checkShape(shape);
    return elementCount(shape) * byteSize(dtype);
}

void swapElementBytes(std::span<std::byte> bytes, int elementSize) {
    parallelFor(std::ssize(bytes) / elementSize, Index{1} << 18, [&](Index begin, Index end) {
        // A size that the compiler knows lets it swap many at once.
        visitElementSize(elementSize, [=]<class T>(T) {
            for (Index i = begin; i < end; ++i)
                std::reverse(bytes.data() + i * sizeof(T), bytes.data() + (i + 1) * sizeof(T));
        });
    });
}

Array readSamples(DType dtype, const Shape& shape, bool isBigEndian, const Fill& fill) {
    ArrayBuilder values(dtype, shape);
    fill(values.bytes());
    if (isBigEndian)
        swapElementBytes(values.bytes(), byteSize(dtype));
    // NumPy takes any other byte than 0 for True, and `np.array` of a mode 1 image holds 255. C++ allows only 1.
    if (dtype == DType::Bool)
        for (std::byte& flag : values.bytes())
            flag = std::min(flag, std::byte{1});
    return std::move(values).finish();
}

} // namespace rangelens
