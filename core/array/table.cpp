#include "core/array/table.h"

#include "core/array/element.h"

#include <numeric>

namespace rangelens {
namespace {

template <DType Type>
const Array& bitPatterns() {
    static const Array patterns = [] {
        const int bytes = byteSize(Type);
        const Index count = Index{1} << (8 * bytes);
        ArrayBuilder builder(Type, {count});
        visitElementSize(bytes, [&]<class T>(T) {
            for (Index code = 0; code < count; ++code)
                builder.data<T>()[code] = static_cast<T>(Type == DType::Bool ? std::min<Index>(code, 1) : code);
        });
        return std::move(builder).finish();
    }();
    return patterns;
}

} // namespace

bool hasCodes(const Array& array) {
    // Small half-precision arrays are usually constants. Small integer ones need a table to check every value's round
    // trip.
    if (!array.isTabled() && isHalfPrecision(array.dtype()))
        return array.size() > codeCount(array);
    return byteSize(array.stored().dtype) <= 2;
}

Index codeCount(const Array& array) {
    return byteSize(array.stored().dtype) == 1 ? 1 << 8 : 1 << 16;
}

bool choosesRowAlong(const Array& array, int axis) {
    return array.isTabled() && array.table().layout.movesAlong(axis);
}

const Array& everyValueOf(DType dtype) {
    switch (dtype) {
    case DType::Bool: return bitPatterns<DType::Bool>();
    case DType::UInt8: return bitPatterns<DType::UInt8>();
    case DType::Int8: return bitPatterns<DType::Int8>();
    case DType::UInt16: return bitPatterns<DType::UInt16>();
    case DType::Int16: return bitPatterns<DType::Int16>();
    case DType::Float16: return bitPatterns<DType::Float16>();
    default: return bitPatterns<DType::BFloat16>();
    }
}

Array valuesByCode(const Array& array) {
    Strided values = array.table();
    if (!array.isTabled()) {
        values = everyValueOf(array.dtype()).stored();
        values.layout = Layout{}.broadcastTo(array.shape());
    }
    values.layout.shape.push_back(codeCount(array));
    values.layout.strides.push_back(1);
    return Array(std::move(values));
}

} // namespace rangelens
