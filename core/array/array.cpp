#include "core/array/array.h"

#include "core/array/arithmetic.h"
#include "core/array/buffer.h"
#include "core/array/casts.h"
#include "core/array/rearrange.h"

#include <cassert>
#include <cstring>

namespace rangelens {
namespace {

Array castFromMemory(const void* values, DType from, Shape shape, DType to) {
    const Index count = elementCount(shape);
    ArrayBuilder builder(to, std::move(shape));
    castRun(values, from, builder.data<void>(), to, count);
    return std::move(builder).finish();
}

} // namespace

Array::Array() {
    static const Strided empty = ArrayBuilder(DType::UInt8, {0}).finish().stored();
    stored_ = empty;
}

Array::Array(Strided stored, Strided table) : stored_(std::move(stored)), table_(std::move(table)) {}

Array Array::of(std::span<const double> values, Shape shape, DType dtype) {
    assert(std::ssize(values) == elementCount(shape));
    return castFromMemory(values.data(), DType::Float64, std::move(shape), dtype);
}

Array Array::ofIntegers(std::span<const std::int64_t> values, Shape shape, DType dtype) {
    assert(std::ssize(values) == elementCount(shape));
    return castFromMemory(values.data(), DType::Int64, std::move(shape), dtype);
}

Array Array::filled(double value, const Shape& shape, DType dtype) {
    return of({&value, 1}, {}, dtype).broadcastTo(shape);
}

Array Array::viewed(const std::function<Layout(const Layout&)>& view) const {
    Array result = *this;
    result.stored_.layout = view(stored_.layout);
    if (isTabled())
        result.table_.layout = view(table_.layout);
    return result;
}

Array Array::sliced(int axis, Range range) const {
    return viewed([&](const Layout& layout) { return layout.sliced(axis, range); });
}

Array Array::flipped(int axis) const {
    return sliced(axis, {dim(axis) - 1, dim(axis), -1});
}

Array Array::selected(int axis, Index position) const {
    return viewed([&](const Layout& layout) { return layout.selected(axis, position); });
}

Array Array::permuted(const std::vector<int>& order) const {
    return viewed([&](const Layout& layout) { return layout.permuted(order); });
}

Array Array::withNewAxis(int axis) const {
    checkShape(Shape(ndim() + 1, 1));
    return viewed([&](const Layout& layout) { return layout.withNewAxis(axis); });
}

Array Array::broadcastTo(const Shape& target) const {
    checkShape(target);
    return viewed([&](const Layout& layout) { return layout.broadcastTo(target); });
}

Array Array::reshaped(const Shape& target) const {
    checkShape(target);
    Array result = *this;
    const std::optional<Layout> stored = stored_.layout.reshaped(target);
    const std::optional<Layout> table = isTabled() ? table_.layout.reshaped(target) : Layout{};
    if (!stored || !table)
        return contiguous().reshaped(target);
    result.stored_.layout = *stored;
    result.table_.layout = *table;
    return result;
}

Array Array::contiguous() const {
    if (!isTabled() && stored_.layout.isContiguous())
        return *this;
    const Layout dense = Layout::dense(shape());
    return viewOf(assemble(dtype(), size(), std::nullopt, {{dense, *this}}), dense);
}

const void* Array::contiguousData() const {
    assert(!isTabled() && stored_.layout.isContiguous());
    return stored_.buffer->data() + stored_.layout.offset * byteSize(stored_.dtype);
}

double Array::at(std::span<const Index> index) const {
    const int storedBytes = byteSize(stored_.dtype);
    const std::byte* element = stored_.buffer->data() + stored_.layout.offsetOf(index) * storedBytes;
    if (isTabled()) {
        std::uint16_t code = 0;
        std::memcpy(&code, element, storedBytes == 1 ? 1 : 2);
        element = table_.buffer->data() + (table_.layout.offsetOf(index) + code) * byteSize(table_.dtype);
    }
    double value = 0;
    castRun(element, dtype(), &value, DType::Float64, 1);
    return value;
}

std::vector<double> Array::toDoubles() const {
    checkAllocation(DType::Float64, shape());
    std::vector<double> values(static_cast<std::size_t>(size()));
    castRun(contiguous().data<void>(), dtype(), values.data(), DType::Float64, size());
    return values;
}

ArrayBuilder::ArrayBuilder(DType dtype, Shape shape) {
    checkShape(shape);
    auto buffer = std::make_shared<const Buffer>(elementCount(shape) * byteSize(dtype));
    data_ = buffer->data();
    stored_ = {dtype, Layout::dense(std::move(shape)), std::move(buffer)};
}

std::span<std::byte> ArrayBuilder::bytes() const {
    return {data<std::byte>(), static_cast<std::size_t>(elementCount(stored_.layout.shape) * byteSize(stored_.dtype))};
}

Array ArrayBuilder::finish() && {
    return Array(std::move(stored_));
}

} // namespace rangelens
