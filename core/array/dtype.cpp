#include "core/array/dtype.h"

#include "core/array/element.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

constexpr std::array<std::string_view, 13> dtypeNames = {"bool",     "uint8",   "int8",   "uint16", "int16",
                                                         "uint32",   "int32",   "uint64", "int64",  "float16",
                                                         "bfloat16", "float32", "float64"};

} // namespace

std::string_view nameOf(DType dtype) {
    return dtypeNames[static_cast<std::size_t>(dtype)];
}

std::optional<DType> dtypeNamed(std::string_view name) {
    const auto* found = std::ranges::find(dtypeNames, name);
    if (found == dtypeNames.end())
        return std::nullopt;
    return static_cast<DType>(found - dtypeNames.begin());
}

int byteSize(DType dtype) {
    return visitElementType(dtype, [](auto element) { return static_cast<int>(sizeof element); });
}

bool isSigned(DType dtype) {
    return lowestOf(dtype) < 0;
}

double lowestOf(DType dtype) {
    if (isFloat(dtype))
        return -highestOf(dtype);
    return visitElementType(dtype, []<class T>(T) { return convertElement<double>(std::numeric_limits<T>::lowest()); });
}

double highestOf(DType dtype) {
    if (dtype == DType::Float16)
        return widen(Float16{0x7bff});
    if (dtype == DType::BFloat16)
        return widen(BFloat16{0x7f7f});
    return visitElementType(dtype, []<class T>(T) { return convertElement<double>(std::numeric_limits<T>::max()); });
}

} // namespace rangelens
