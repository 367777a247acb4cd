#include "core/ops/torchvision/to_pil_image.h"

#include "core/ops/arrays/binary.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/pillow/from_array.h"
#include "core/ops/torchvision/spellings.h"

#include <algorithm>

namespace rangelens {
namespace {

/// The modes that may be asked for. The first is the default.
std::vector<Mode> permittedModes(const Value& array) {
    switch (array.array.dim(2)) {
    case 1: break;
    case 2: return {Mode::LA};
    case 4: return {Mode::RGBA, Mode::CMYK, Mode::RGBX};
    default: return {Mode::RGB, Mode::YCbCr, Mode::HSV};
    }
    switch (array.byteSwapped ? DType::Bool : array.dtype()) {
    case DType::UInt8: return {Mode::L};
    case DType::Int16: return {Mode::I16};
    case DType::Int32: return {Mode::I};
    case DType::Float32: return {Mode::F};
    default: return {};
    }
}

Object toPilImage(Call& call) {
    call.effect.readsRawBytes = !call["mode"].isNone();
    return pilFromChannelsLast(channelsLastArray(call.first()), call["mode"]);
}

} // namespace

Value channelsLastArray(const Object& input) {
    if (input.value() == nullptr || input.value()->kind == Kind::Pil)
        throw PythonError("TypeError", "ToPILImage needs a tensor or an ndarray, not {}", input.typeName());
    Value array = *input.value();
    if (array.kind == Kind::Tensor)
        array = numpyFromTensor(array.ndim() == 3 ? array.permuted({1, 2, 0}) : array);
    if (array.ndim() == 2)
        array = array.withNewAxis(2);
    if (array.ndim() != 3)
        throw PythonError("ValueError", "ToPILImage needs 2 or 3 dimensions, not {}", array.ndim());
    if (array.array.dim(2) > 4)
        throw PythonError("ValueError", "ToPILImage takes at most 4 channels, and the shape {} gives it {}",
                          toText(input.value()->shape()), array.array.dim(2));
    return array;
}

Value pilFromChannelsLast(Value array, const Object& wanted) {
    if (isFloat(array.dtype()) && !wanted.equals("F"))
        array = castValue(numpyBinary(Binary::Multiply, array, 255), DType::UInt8);

    const Index channels = array.array.dim(2);
    const std::vector<Mode> permitted = permittedModes(array);
    const auto mode = std::ranges::find_if(permitted, [&](Mode candidate) {
        return wanted.isNone() ? channels == 1 || array.dtype() == DType::UInt8
                               : wanted.equals(std::string(nameOf(candidate)));
    });
    const std::string what =
        fmt::format("{} channel{} of {}", channels, channels == 1 ? "" : "s", nameOf(array.dtype()));
    if (mode == permitted.end() && wanted.isNone())
        throw PythonError("TypeError", "ToPILImage has no mode for {}", what);
    if (mode == permitted.end())
        throw PythonError("ValueError", "the mode {} does not suit {}", wanted.repr(), what);
    return pilFromArray(channels == 1 ? array.selected(2, 0) : array, *mode);
}

void addToPilImage(Library& library) {
    library.add({
        .title = "ToPILImage",
        .spellings = inBothApis("ToPILImage", "to_pil_image"),
        .parameters = {{"pic"},
                       {.name = "mode",
                        .fallback = None{},
                        .choices = {"None", "'L'", "'LA'", "'RGB'", "'RGBA'", "'CMYK'", "'YCbCr'", "'HSV'", "'I;16'",
                                    "'I'", "'F'"}}},
        .summary = "Makes a PIL image. Floats are multiplied by 255 and truncated, and wrap around outside 0..1.",
        .effect = {.motion = Motion::Pointwise,
                   .change = Change::ScaleFromUnit,
                   .assumes = {.arrayAxes = "HWC", .tensorAxes = "CHW", .order = ColourOrder::Rgb}},
        .run = toPilImage,
        .menu = MenuEntry{"Convert", "ToPILImage()"},
        .v2Accepts = [](const Value& value) { return value.kind != Kind::Pil && value.tensorType != TensorType::Mask; },
    });
}

} // namespace rangelens
