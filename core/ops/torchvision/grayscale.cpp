#include "core/array/arithmetic.h"
#include "core/ops/pillow/convert.h"
#include "core/ops/torchvision/draws.h"
#include "core/ops/torchvision/tensor_colour.h"

namespace rangelens {
namespace {

Value greyTensor(const Call& call, Index outputs) {
    const bool isV1 = call.api() == Api::V1;
    requireChannelAxis(call, isV1 ? "TypeError" : "IndexError");
    Value tensor = call.image();
    const Index inputs = channelCountOf(tensor);
    if (inputs != 1 && inputs != 3)
        throw PythonError(isV1 ? "TypeError" : "ValueError", "{} needs 1 or 3 channels, but the shape {} has {}",
                          call.name(), toText(tensor.shape()), inputs);
    const int axis = tensor.ndim() - 3;
    const Array values = inputs == 1 ? tensor.array : cast(lumaOf(tensor, call.api()), tensor.dtype());
    // Naming the channels afresh finds the scale that they share, and then calls the one that is left grey.
    tensor.assumeAxes(tensor.meaning.axes);
    Value grey = tensor.sliced(axis, {0, 1}).withValues(values);
    grey.assumeAxes(grey.meaning.axes);

    Shape shape = grey.shape();
    // v1 spreads the grey over the input's shape, so one channel stays one.
    shape[axis] = isV1 && outputs == 3 ? inputs : outputs;
    return withTensorTypeFor(call, inputs == 1 ? grey.broadcastTo(shape).copied() : grey.broadcastTo(shape));
}

Object greyPicture(Call& call, Index outputs) {
    const Value& picture = pictureOf(call);
    if (takesAsMask(call))
        return passThrough(call);
    if (outputs != 1 && outputs != 3)
        throw PythonError("ValueError", "{} can give 1 or 3 channels, not {}", call.name(), outputs);
    if (picture.kind == Kind::Tensor)
        return greyTensor(call, outputs);
    Value grey = pilConvert(picture, Mode::L);
    if (outputs == 1)
        return grey;
    grey.info = std::make_shared<const ImageInfo>();
    return pilConvert(grey, Mode::RGB);
}

Object runGrayscale(Call& call) {
    if (call.api() == Api::V1 && call.name() == "to_grayscale")
        call.image(Kind::Pil);
    return greyPicture(call, call["num_output_channels"].toInteger());
}

Object runRgb(Call& call) {
    const Value& picture = pictureOf(call);
    if (picture.kind == Kind::Pil)
        return pilConvert(picture, Mode::RGB);
    return channelCountOf(picture) >= 3 && !takesAsMask(call) ? call.first() : greyPicture(call, 3);
}

} // namespace

void addGrayscale(Library& library) {
    std::vector<Spelling> spellings = inBothApis("Grayscale", "rgb_to_grayscale");
    for (Spelling& spelling : inBothApis("", "to_grayscale"))
        spellings.push_back(std::move(spelling));
    library.add({
        .title = "Grayscale",
        .spellings = spellings,
        .parameters = {{"img"}, {.name = "num_output_channels", .fallback = 1, .choices = {"1", "3"}}},
        .summary = "Mixes red, green and blue into one grey, which can be repeated as three channels.",
        .effect = {.motion = Motion::MixesChannels,
                   .move = Move::ConvertColours,
                   .saturates = true,
                   .assumes = {.channels = 3, .order = ColourOrder::Rgb}},
        .run = runGrayscale,
        .menu = MenuEntry{"Colour", "Grayscale()"},
    });
    library.add({
        .title = "RandomGrayscale",
        .spellings = inBothApis("RandomGrayscale"),
        .parameters = {{"img"}, chanceParameter(0.1)},
        .summary = "Turns the image grey with the probability p, and keeps its number of channels.",
        .effect = {Motion::MixesChannels},
        .run =
            [](Call& call) {
                const Index channels = channelCountOf(pictureOf(call));
                return call.drawn.toBool() ? greyPicture(call, channels) : call.first();
            },
        .menu = MenuEntry{"Colour", "RandomGrayscale(p=0.5)"},
        .construct = checkChance,
        .draw = [](Call& call) { return drawChance(call, "made grey"); },
    });
    library.add({
        .title = "RGB",
        .spellings = inV2("RGB", "grayscale_to_rgb"),
        .parameters = {{"inpt"}},
        .summary = "Converts a PIL image to RGB, and repeats a tensor's one channel as three. A tensor keeps a fourth.",
        .effect = {.motion = Motion::MixesChannels, .move = Move::ConvertColours, .saturates = true},
        .run = runRgb,
        .menu = MenuEntry{"Colour", "v2.RGB()"},
    });
}

} // namespace rangelens
