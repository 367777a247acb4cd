#include "core/ops/torchvision/draws.h"

#include "core/ops/arrays/dtypes.h"

namespace rangelens {
namespace {

Object flipPicture(const Call& call, bool horizontally) {
    if (call.spelling().form == Form::Transform && !call.drawn.toBool())
        return call.first();
    const Value& picture = pictureOf(call);
    if (picture.kind == Kind::Pil)
        return pilTranspose(picture, horizontally ? PilTranspose::FlipLeftRight : PilTranspose::FlipTopBottom);
    const DType dtype = picture.dtype();
    if (horizontally && isWideUnsigned(dtype) && picture.pythonLayout.strides.back() == 1)
        throw PythonError("NotImplementedError", "torch cannot flip {}; convert it to int32 first", nameOf(dtype));
    return withTensorTypeFor(call, flippedTensor(picture, picture.ndim() - (horizontally ? 1 : 2)));
}

void addFlip(Library& library, bool horizontally) {
    const std::string transform = horizontally ? "RandomHorizontalFlip" : "RandomVerticalFlip";
    const std::string function = horizontally ? "hflip" : "vflip";
    const std::string action = horizontally ? "Swaps left and right" : "Swaps top and bottom";
    const auto run = [horizontally](Call& call) { return flipPicture(call, horizontally); };
    library.add({
        .title = transform,
        .spellings = inBothApis(transform),
        .parameters = {{"img"}, chanceParameter(0.5)},
        .summary = action + ", with the probability p.",
        .effect = {Motion::Rearranges},
        .run = run,
        .menu = MenuEntry{"Flip and rotate", transform + "(p=0.5)"},
        .construct = checkChance,
        .draw = [](Call& call) { return drawChance(call, "flipped"); },
    });
    std::vector<Spelling> spellings = inBothApis("", function);
    spellings.push_back(inV2("", horizontally ? "horizontal_flip" : "vertical_flip").front());
    library.add({
        .title = function,
        .spellings = spellings,
        .parameters = {{"img"}},
        .summary = action + ".",
        .effect = {Motion::Rearranges},
        .run = run,
    });
}

} // namespace

Value flippedTensor(const Value& tensor, int axis) {
    const Value view = tensor.flipped(axis);
    Value copy = tensor.withValues(view.array);
    copy.meaning = view.meaning;
    return copy;
}

void addFlips(Library& library) {
    addFlip(library, true);
    addFlip(library, false);
}

} // namespace rangelens
