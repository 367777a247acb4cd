#include "core/io/arrays/npy_writer.h"

#include "core/array/arithmetic.h"
#include "core/io/arrays/npy_header.h"
#include "core/io/files.h"

namespace rangelens {

void writeNpy(const std::filesystem::path& path, const Array& array) {
    checkMayReplace(path, "NPY");
    const Array values = (array.dtype() == DType::BFloat16 ? cast(array, DType::Float32) : array).contiguous();
    const std::string header = formatNpyHeader(values.dtype(), values.shape());
    const std::span<const std::byte> bytes(values.data<std::byte>(), values.size() * byteSize(values.dtype()));
    writePartsAtomically(path, {std::as_bytes(std::span(header)), bytes});
}

} // namespace rangelens
