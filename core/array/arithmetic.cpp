#include "core/array/arithmetic.h"

#include "core/array/pointwise.h"

#include <cmath>
#include <cstring>

namespace rangelens {
namespace {

Array copyBits(const Array& array, DType readAs, DType result) {
    const auto bytes = static_cast<std::size_t>(byteSize(result));
    return mapValues({{array, readAs}}, result, [=](const void* const* in, void* out, Index count) {
        std::memcpy(out, in[0], static_cast<std::size_t>(count) * bytes);
    });
}

/// Rounds to the neighbour whose last bit is odd, so that rounding again to fewer bits is as good as rounding once.
float roundedToOdd(double value) {
    const auto nearest = static_cast<float>(value);
    const auto bits = std::bit_cast<std::uint32_t>(nearest);
    if (nearest == value || (bits & 1U) != 0 || !std::isfinite(nearest))
        return nearest;
    return std::bit_cast<float>(std::abs(value) > std::abs(nearest) ? bits + 1 : bits - 1);
}

template <class T>
Array applyToFloats(Unary operation, const Array& array) {
    switch (operation) {
    case Unary::Negate: return mapEach<T>(array, [](T x) { return -x; });
    case Unary::Abs: return mapEach<T>(array, [](T x) { return std::abs(x); });
    case Unary::Round: return mapEach<T>(array, [](T x) { return std::nearbyint(x); });
    case Unary::Floor: return mapEach<T>(array, [](T x) { return std::floor(x); });
    case Unary::Ceil: return mapEach<T>(array, [](T x) { return std::ceil(x); });
    case Unary::Truncate: return mapEach<T>(array, [](T x) { return std::trunc(x); });
    case Unary::Sqrt: return mapEach<T>(array, [](T x) { return std::sqrt(x); });
    case Unary::IsNan: return mapEach<T>(array, [](T x) { return std::isnan(x); });
    case Unary::IsFinite: return mapEach<T>(array, [](T x) { return std::isfinite(x); });
    case Unary::Invert: break;
    }
    throw std::invalid_argument("floats have no bits to invert");
}

Array applyToIntegers(Unary operation, const Array& array) {
    const DType dtype = array.dtype();
    const auto negated = [&] { return combine(Binary::Subtract, Array::filled(0, {}, dtype), array, dtype); };
    switch (operation) {
    case Unary::Negate: return negated();
    case Unary::Invert: return combine(Binary::Xor, array, Array::filled(-1, {}, DType::Int64), dtype);
    case Unary::Abs: return isSigned(dtype) ? combine(Binary::Maximum, array, negated(), dtype) : array;
    case Unary::IsNan: return combine(Binary::NotEqual, array, array, dtype);
    case Unary::IsFinite: return combine(Binary::Equal, array, array, dtype);
    case Unary::Sqrt: throw std::invalid_argument("a square root needs floats");
    default: return array;
    }
}

template <class T>
RANGELENS_VECTORISED void chooseRun(const std::uint8_t* chosen, const T* first, const T* second, T* __restrict result,
                                    Index count) {
    for (Index i = 0; i < count; ++i) {
        const T yes = first[i];
        const T no = second[i];
        result[i] = chosen[i] != 0 ? yes : no;
    }
}

} // namespace

Array cast(const Array& array, DType dtype) {
    return array.dtype() == dtype ? array : copyBits(array, dtype, dtype);
}

Array castRoundingOnce(const Array& array, DType dtype) {
    if (array.dtype() == DType::Float64 && dtype == DType::Float16)
        return mapEach<double>(array, [](double value) { return toFloat16(roundedToOdd(value)); });
    return cast(array, dtype);
}

Array reinterpreted(const Array& array, DType dtype) {
    Strided values = array.isTabled() ? array.table() : array.stored();
    values.dtype = dtype;
    return array.isTabled() ? Array(array.stored(), std::move(values)) : Array(std::move(values));
}

Array apply(Unary operation, const Array& array) {
    if (!isFloat(array.dtype()))
        return applyToIntegers(operation, array);
    const Array result = array.dtype() == DType::Float64 ? applyToFloats<double>(operation, array)
                                                         : applyToFloats<float>(operation, array);
    return isFloat(result.dtype()) ? cast(result, array.dtype()) : result;
}

Array choose(const Array& condition, const Array& ifTrue, const Array& ifFalse, DType dtype) {
    return visitElementSize(byteSize(dtype), [&]<class T>(T) {
        return mapValues({{condition, DType::Bool}, {ifTrue, dtype}, {ifFalse, dtype}}, dtype,
                         [](const void* const* in, void* out, Index count) {
                             chooseRun(static_cast<const std::uint8_t*>(in[0]), static_cast<const T*>(in[1]),
                                       static_cast<const T*>(in[2]), static_cast<T*>(out), count);
                         });
    });
}

} // namespace rangelens
