#pragma once

#include "core/array/array.h"
#include "core/array/meaning.h"
#include "core/array/mode.h"

#include <cstdint>
#include <memory>

namespace rangelens {

enum class Kind : std::uint8_t { Pil, NdArray, Tensor };
/// "pil", "ndarray" or "tensor".
std::string_view nameOf(Kind kind);

/// torchvision's subclasses of Tensor, which v2 transforms treat differently.
enum class TensorType : std::uint8_t { Plain, Image, Mask };

/// Stands for a block of Python's memory. Values that hold the same one see each other's in-place changes.
struct MemoryBlock {};

/// A PIL image, an ndarray or a tensor, and what it means.
struct Value {
    Kind kind = Kind::NdArray;
    /// For a PIL image, `np.array(image)`: HxW or HxWxC, bool for mode 1, and always in this machine's byte order.
    Array array;
    Meaning meaning;

    /// Only for a PIL image.
    Mode mode = Mode::L;
    /// Never null. It stays with the numbers after they leave Pillow, so that a mask keeps its colours.
    std::shared_ptr<const ImageInfo> info;
    TensorType tensorType = TensorType::Plain;
    /// An ndarray whose dtype is big-endian in Python.
    bool byteSwapped = false;
    /// An ndarray that stands for a tensor of TensorFlow.
    bool isTensorflows = false;

    /// Python's strides, which decide what is a view and what raises. `array` is laid out as suits RangeLens.
    Layout pythonLayout;
    std::shared_ptr<const MemoryBlock> block;

    /// These guess the meaning from the mode, or from the shape and dtype.
    static Value pil(Array pixels, Mode mode, ImageInfo info = {});
    static Value ndarray(Array values);
    static Value tensor(Array values);

    DType dtype() const { return array.dtype(); }
    const Shape& shape() const { return array.shape(); }
    int ndim() const { return array.ndim(); }

    /// A new object with this one's kind and meaning. `values` has as many axes, which keep their order in memory.
    Value withValues(Array values) const;
    /// A new object in C order.
    Value copied() const;
    /// Reads the axes as `letters` say, such as "CHW", and names the channels afresh.
    void assumeAxes(std::string letters);

    // Views share the memory block, and carry the meaning along. Their arguments must be in range.
    Value sliced(int axis, Range range) const;
    Value flipped(int axis) const;
    Value selected(int axis, Index position) const;
    Value permuted(const std::vector<int>& order) const;
    Value withNewAxis(int axis) const;
    Value broadcastTo(const Shape& target) const;
    /// A view where Python's strides allow one, else a copy.
    Value reshaped(const Shape& target) const;
};

} // namespace rangelens
