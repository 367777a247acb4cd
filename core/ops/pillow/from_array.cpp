#include "core/ops/pillow/from_array.h"

#include "core/array/arithmetic.h"
#include "core/array/byte_order.h"
#include "core/array/pointwise.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/library.h"
#include "core/ops/pillow/pillow.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

std::optional<Mode> naturalMode(const Value& array) {
    const DType dtype = array.dtype();
    if (array.ndim() > 2) {
        const Index bands = array.array.dim(2);
        if (array.ndim() > 3 || dtype != DType::UInt8 || bands < 2 || bands > 4)
            return std::nullopt;
        return bands == 2 ? Mode::LA : bands == 3 ? Mode::RGB : Mode::RGBA;
    }
    switch (dtype) {
    case DType::Bool: return Mode::Bilevel;
    case DType::UInt8: return Mode::L;
    case DType::UInt16: return array.byteSwapped ? Mode::I16B : Mode::I16;
    case DType::Int8:
    case DType::Int16:
    case DType::UInt32:
    case DType::Int32: return Mode::I;
    case DType::Float32:
    case DType::Float64: return Mode::F;
    default: return std::nullopt;
    }
}

Array unpackedBits(const Array& memory, Index height, Index width) {
    ArrayBuilder bits(DType::Bool, {height, width});
    for (Index y = 0; y < height; ++y)
        for (Index x = 0; x < width; ++x)
            bits.data<bool>()[y * width + x] =
                (memory.data<std::uint8_t>()[y * ((width + 7) / 8) + x / 8] << x % 8 & 128) != 0;
    return std::move(bits).finish();
}

/// The first bytes of the array, read as an image of `mode`.
Array reinterpretedPixels(const Value& array, Mode mode) {
    const Index height = array.array.dim(0);
    const Index width = array.array.dim(1);
    const Shape shape = bandCount(mode) == 1 ? Shape{height, width} : Shape{height, width, bandCount(mode)};
    const DType dtype = dtypeOfMode(mode);
    const Index needed = mode == Mode::Bilevel ? height * ((width + 7) / 8) : elementCount(shape) * byteSize(dtype);
    if (needed > array.array.size() * byteSize(array.dtype()))
        throw PythonError("ValueError", "an array of {} {} has too few bytes for mode {}", nameOf(array.dtype()),
                          toText(array.shape()), nameOf(mode));
    const Array source = array.byteSwapped ? withBytesSwapped(array.array) : array.array;
    Array pixels;
    if (mode != Mode::Bilevel && shape == array.shape() && byteSize(dtype) == byteSize(array.dtype())) {
        pixels = reinterpreted(source, dtype);
    } else if (const Array memory = source.contiguous(); mode == Mode::Bilevel) {
        pixels = unpackedBits(memory, height, width);
    } else {
        ArrayBuilder builder(dtype, shape);
        std::copy_n(memory.data<std::byte>(), needed, builder.data<std::byte>());
        pixels = std::move(builder).finish();
    }
    return mode == Mode::I16B ? withBytesSwapped(pixels) : pixels;
}

Object fromArray(Call& call) {
    const Value* array = call.first().value();
    if (array == nullptr || array->kind == Kind::Tensor)
        throw PythonError("AttributeError", "Image.fromarray needs an ndarray, not {}", call.first().typeName());
    const Value values = array->kind == Kind::Pil ? numpyFromPil(*array) : *array;
    if (!naturalMode(values))
        throw PythonError("TypeError", "Pillow has no mode for an array of {} with the shape {}",
                          nameOf(values.dtype()), toText(values.shape()));
    call.effect.readsRawBytes = !call["mode"].isNone();
    return pilFromArray(values, call["mode"].isNone() ? std::nullopt : std::optional(modeArgument(call["mode"])));
}

} // namespace

Value pilFromArray(const Value& array, std::optional<Mode> mode) {
    const std::optional<Mode> natural = naturalMode(array);
    if (array.ndim() == 0)
        throw PythonError("IndexError", "an image needs at least one dimension");
    const Mode target = mode ? *mode : natural.value();
    if (array.ndim() > 2 && bandCount(target) == 1 && target != Mode::I16 && target != Mode::I16B)
        throw PythonError("ValueError", "mode {} needs an array of 2 dimensions, not {}", nameOf(target), array.ndim());

    const Value plane = array.ndim() == 1 ? array.withNewAxis(1) : array;
    // Pillow widens int8 as if it were unsigned.
    const Array numbers = plane.dtype() == DType::Int8 ? reinterpreted(plane.array, DType::UInt8) : plane.array;
    Value image = Value::pil(mode ? reinterpretedPixels(plane, target) : cast(numbers, dtypeOfMode(target)), target);
    const Meaning fresh = std::exchange(image.meaning, plane.meaning);
    if (image.shape() != plane.shape() || (mode && byteSize(image.dtype()) != byteSize(plane.dtype()))) {
        image.assumeAxes(fresh.axes);
        image.meaning.rescale(std::nan(""));
        image.meaning.toSource.reset();
    }
    if (mode && image.meaning.axes == fresh.axes && target != natural)
        for (std::size_t band = 0; band < fresh.channels.size(); ++band)
            image.meaning.channels[band].name = fresh.channels[band].name;
    return image;
}

void addFromArray(Library& library) {
    library.add({
        .title = "fromarray",
        .spellings = {{"PIL.Image.fromarray"}},
        .parameters = {{"obj"}, {"mode", None{}}},
        .summary =
            "Makes a PIL image of an array without scaling it; a mode that does not suit the dtype reads its raw "
            "bytes.",
        .effect = {.motion = Motion::Pointwise,
                   .change = Change::Cast,
                   .assumes = {.arrayAxes = "HWC", .order = ColourOrder::Rgb}},
        .run = fromArray,
    });
}

} // namespace rangelens
