#include "core/ops/arrays/binary.h"
#include "core/ops/pillow/bands.h"
#include "core/ops/torchvision/convert_dtype.h"
#include "core/ops/torchvision/draws.h"

#include <limits>

namespace rangelens {
namespace {

Object runInvert(Call& call) {
    if (call.spelling().form == Form::Transform && !call.drawn.toBool())
        return call.first();
    const Value& picture = pictureOf(call);
    if (takesAsMask(call))
        return passThrough(call);
    if (picture.kind == Kind::Pil)
        return pilInvert(picture);
    const DType dtype = picture.dtype();
    const Object white = dtype == DType::Int64 ? std::numeric_limits<std::int64_t>::max()
                                               : static_cast<std::int64_t>(whiteOfTensor(dtype));
    if (call.api() == Api::V1) {
        requireChannelAxis(call, "TypeError");
        checkColourChannels(call, picture);
    } else if (!isFloat(dtype) && whiteOfTensor(dtype) == 1) {
        throw PythonError("TypeError", "{} does not take {}", call.name(), nameOf(dtype));
    }
    const Binary operation = call.api() == Api::V2 && !isFloat(dtype) ? Binary::Xor : Binary::Subtract;
    Value result = picture.withValues(torchBinary(operation, white, call.first()).array);
    result.meaning.rescale(-1, whiteOfTensor(dtype));
    return withTensorTypeFor(call, result);
}

} // namespace

void addInversions(Library& library) {
    library.add({
        .title = "RandomInvert",
        .spellings = inBothApis("RandomInvert"),
        .parameters = {{"img"}, chanceParameter(0.5)},
        .summary = "Swaps black and white, with the probability p.",
        .effect = {Motion::Pointwise},
        .run = runInvert,
        .menu = MenuEntry{"Colour", "RandomInvert(p=0.5)"},
        .construct = checkChance,
        .draw = [](Call& call) { return drawChance(call, "inverted"); },
    });
    library.add({
        .title = "invert",
        .spellings = inBothApis("", "invert"),
        .parameters = {{"img"}},
        .summary = "Swaps black and white.",
        .effect = {Motion::Pointwise},
        .run = runInvert,
    });
}

} // namespace rangelens
