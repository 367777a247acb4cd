#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/io/npy_header.h"
#include "core/io/readers.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace rangelens {
namespace {

static_assert(std::endian::native == std::endian::little);

void swapElementBytes(std::span<std::byte> bytes, int elementSize) {
    parallelFor(std::ssize(bytes) / elementSize, Index{1} << 18, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            std::ranges::reverse(bytes.subspan(i * elementSize, elementSize));
    });
}

Array readNpyValues(const ByteSource& source, const NpyHeader& header, const Shape& storedShape) {
    checkShape(header.shape);
    source.require(header.size, elementCount(storedShape) * byteSize(header.dtype));
    ArrayBuilder values(header.dtype, storedShape);
    source.read(header.size, values.bytes());
    if (header.isBigEndian)
        swapElementBytes(values.bytes(), byteSize(header.dtype));
    // NumPy takes any other byte than 0 for True, and `np.array` of a mode 1 image holds 255. C++ allows only 1.
    if (header.dtype == DType::Bool)
        for (std::byte& flag : values.bytes())
            flag = std::min(flag, std::byte{1});
    return std::move(values).finish();
}

Value readNpy(ByteSource& source) {
    const NpyHeader header = readNpyHeader(source);
    Shape storedShape = header.shape;
    std::vector<int> order(storedShape.size());
    std::iota(order.begin(), order.end(), 0);
    if (header.isFortranOrder) {
        std::ranges::reverse(storedShape);
        std::ranges::reverse(order);
    }
    Value value = Value::ndarray(readNpyValues(source, header, storedShape).permuted(order));
    value.pythonLayout = Layout::dense(storedShape).permuted(order);
    value.byteSwapped = header.isBigEndian;
    return value;
}

} // namespace

const Reader npyReader = {"NPY", [](std::string_view start) { return start.starts_with(npyMagic); }, readNpy};

} // namespace rangelens
