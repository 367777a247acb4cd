#pragma once

#include "core/array/dtype.h"
#include "core/array/layout.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace rangelens {

class Buffer;

/// Elements of one dtype at strided places in a shared buffer.
struct Strided {
    DType dtype = DType::UInt8;
    Layout layout;
    std::shared_ptr<const Buffer> buffer;
};

/// An immutable n-dimensional array. Copies and views share its memory, and any thread may read it.
///
/// The result of pointwise steps on 8- or 16-bit data is not stored value by value. It is the source's *codes* plus a
/// *table*, and `array[i]` is `table[table.offsetOf(i) + codes[i]]`. The table's strides are zero along all axes but
/// those that choose a row of it, usually the channel. Only `core/array` needs to know which form an array has.
class Array {
public:
    /// An empty vector.
    Array();
    explicit Array(Strided stored, Strided table = {});

    /// Casts `values`, given in C order, to `dtype`.
    static Array of(std::span<const double> values, Shape shape, DType dtype = DType::Float64);
    static Array ofIntegers(std::span<const std::int64_t> values, Shape shape, DType dtype = DType::Int64);
    /// Takes no memory at any size.
    static Array filled(double value, const Shape& shape, DType dtype);

    DType dtype() const { return isTabled() ? table_.dtype : stored_.dtype; }
    const Shape& shape() const { return stored_.layout.shape; }
    int ndim() const { return stored_.layout.ndim(); }
    Index size() const { return elementCount(shape()); }
    /// A negative axis counts from the end.
    Index dim(int axis) const { return shape()[axis < 0 ? axis + ndim() : axis]; }

    // Views cost nothing at any size. Their arguments must be in range.
    Array viewed(const std::function<Layout(const Layout&)>& view) const;
    Array sliced(int axis, Range range) const;
    Array flipped(int axis) const;
    Array selected(int axis, Index position) const;
    Array permuted(const std::vector<int>& order) const;
    Array withNewAxis(int axis) const;
    Array broadcastTo(const Shape& target) const;
    /// A view where possible, else a copy.
    Array reshaped(const Shape& target) const;

    /// The same values, stored one by one in C order. Free if they already are.
    Array contiguous() const;
    /// Only for the result of `contiguous()`. `T` is the dtype's element type, or `std::byte`.
    template <class T>
    const T* data() const {
        return static_cast<const T*>(contiguousData());
    }
    double at(std::span<const Index> index) const;
    /// In C order.
    std::vector<double> toDoubles() const;

    bool isTabled() const { return table_.buffer != nullptr; }
    /// The values, or the codes of a tabled array.
    const Strided& stored() const { return stored_; }
    const Strided& table() const { return table_; }

private:
    const void* contiguousData() const;

    Strided stored_;
    Strided table_;
};

/// Uninitialised memory in C order, to be filled once and then frozen. Checks the limits before it allocates.
class ArrayBuilder {
public:
    ArrayBuilder(DType dtype, Shape shape);

    template <class T>
    T* data() const {
        return static_cast<T*>(data_);
    }
    std::span<std::byte> bytes() const;
    Array finish() &&;

private:
    Strided stored_;
    void* data_ = nullptr;
};

} // namespace rangelens
