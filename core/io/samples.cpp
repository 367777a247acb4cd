#include "core/io/samples.h"

#include "core/array/byte_order.h"
#include "core/array/limits.h"

#include <algorithm>
#include <bit>

namespace rangelens {

static_assert(std::endian::native == std::endian::little);

Index storedSize(DType dtype, const Shape& shape) {
    checkShape(shape);
    return elementCount(shape) * byteSize(dtype);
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
