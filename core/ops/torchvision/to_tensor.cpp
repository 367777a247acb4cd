#include "core/ops/torchvision/to_tensor.h"

#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/torchvision/spellings.h"

namespace rangelens {
namespace {

/// Takes the array for HW or HWC, whatever it truly is.
Value channelsFirstTensor(const Value& array) {
    return tensorFromNumpy(array.ndim() == 2 ? array.withNewAxis(2) : array).permuted({2, 0, 1});
}

/// `ToTensor` asks NumPy for a dtype by mode. Its list has int16 for `I;16`, and lacks `I;16B`.
Value arrayForToTensor(const Value& image) {
    Value array = numpyFromPil(image);
    switch (image.mode) {
    case Mode::I:
    case Mode::F: return array;
    case Mode::I16: return castValue(array, DType::Int16);
    case Mode::Bilevel: return numpyFromTensor(torchBinary(Binary::Multiply, asTensor(array, DType::UInt8), 255));
    default: return castValue(array, DType::UInt8);
    }
}

Object toTensor(Call& call) {
    const Value* input = call.first().value();
    if (input == nullptr || input->kind == Kind::Tensor)
        throw PythonError("TypeError", "ToTensor needs a PIL image or an ndarray, not {}", call.first().typeName());
    if (input->ndim() != 2 && input->ndim() != 3)
        throw PythonError("ValueError", "ToTensor needs an array of 2 or 3 dimensions, not {}", input->ndim());
    const Value tensor =
        contiguousValue(channelsFirstTensor(input->kind == Kind::Pil ? arrayForToTensor(*input) : *input));
    return tensor.dtype() == DType::UInt8 ? torchBinary(Binary::Divide, tensor, 255) : tensor;
}

Object toImage(Call& call) {
    Value image = call.image();
    if (image.kind == Kind::Pil) {
        image = tensorFromPil(image);
    } else if (image.kind == Kind::NdArray) {
        if (image.ndim() > 3)
            throw PythonError("RuntimeError", "ToImage needs an ndarray of at most 3 dimensions, not {}", image.ndim());
        while (image.ndim() < 2)
            image = image.withNewAxis(0);
        image = contiguousValue(channelsFirstTensor(image));
    } else if (image.ndim() < 2) {
        throw PythonError("ValueError", "an image needs 2 or more dimensions, not {}", image.ndim());
    } else if (image.ndim() == 2) {
        image = image.withNewAxis(0);
    }
    image.tensorType = TensorType::Image;
    return image;
}

} // namespace

Value tensorFromPil(const Value& image) {
    return channelsFirstTensor(numpyFromPil(image));
}

void addToTensor(Library& library) {
    library.add({
        .title = "ToTensor",
        .spellings = inBothApis("ToTensor", "to_tensor"),
        .parameters = {{"pic"}},
        .summary = "Makes a tensor with the channels first, and divides by 255, but only if the values are uint8.",
        .effect = {.motion = Motion::Pointwise,
                   .change = Change::ScaleToUnit,
                   .assumes = {.arrayAxes = "HWC", .order = ColourOrder::Rgb}},
        .run = toTensor,
        .menu = MenuEntry{"Convert", "ToTensor()"},
        .v2Accepts = [](const Value& value) { return value.kind != Kind::Tensor; },
    });
    library.add({
        .title = "PILToTensor",
        .spellings = inBothApis("PILToTensor", "pil_to_tensor"),
        .parameters = {{"pic"}},
        .summary = "Makes a tensor with the channels first, and leaves the values and the dtype as they are.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run = [](Call& call) { return tensorFromPil(call.image(Kind::Pil)); },
        .menu = MenuEntry{"Convert", "PILToTensor()"},
        .v2Accepts = [](const Value& value) { return value.kind == Kind::Pil; },
    });
    library.add({
        .title = "ToImage",
        .spellings = inV2("ToImage", "to_image"),
        .parameters = {{"inpt"}},
        .summary = "Makes a tensor with the channels first that v2 knows to be an image; the values stay as they are.",
        .effect = {.motion = Motion::Pointwise,
                   .change = Change::Cast,
                   .assumes = {.arrayAxes = "HWC", .order = ColourOrder::Rgb}},
        .run = toImage,
        .menu = MenuEntry{"Convert", "v2.ToImage()"},
        .v2Accepts = [](const Value& value) { return value.tensorType == TensorType::Plain; },
    });
    library.add({
        .title = "ToPureTensor",
        .spellings = inV2("ToPureTensor"),
        .parameters = {{"inpt"}},
        .summary = "Turns a tv_tensors.Image or Mask into a plain tensor with the same values.",
        .effect = {Motion::Pointwise, Change::Cast},
        .run =
            [](Call& call) {
                Value plain = call.image();
                plain.tensorType = TensorType::Plain;
                return plain;
            },
        .v2Accepts = [](const Value& value) { return value.tensorType != TensorType::Plain; },
    });
}

} // namespace rangelens
