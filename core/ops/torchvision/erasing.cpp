#include "core/array/rearrange.h"
#include "core/ops/torchvision/draws.h"

namespace rangelens {
namespace {

void constructErasing(Call& call) {
    const Interval scale = pairArgument(call, "scale");
    pairArgument(call, "ratio");
    if (call["value"].is<std::string>() && !call["value"].equals("random"))
        throw PythonError("ValueError", "the only word that value can be is 'random'");
    if (scale.low < 0 || scale.high > 1 || call["p"].toNumber() < 0 || call["p"].toNumber() > 1)
        throw PythonError("ValueError", "scale and p must lie within 0 to 1");
}

/// The box, or None.
Object drawErasing(Call& call) {
    if (!drawChance(call, "erased"))
        return {};
    const std::vector<Object>& images = *call.first().items();
    if (call.api() == Api::V1 && images.front().value() != nullptr && images.front().value()->kind == Kind::Pil)
        throw PythonError("AttributeError", "RandomErasing needs a tensor; put it after ToTensor()");
    if (call["value"].is<std::string>()) {
        call.context().randomness().noteSkipped("torch.randn", call.site().whole.line);
        throw Unsupported("`RandomErasing` with `value='random'` is not supported; use a number");
    }
    const PlaneSize whole = commonSizeOf(call);
    for (int attempt = 0; attempt < placementAttempts; ++attempt) {
        PlaneSize size = drawSize(call, whole);
        // Here the ratio is the height over the width.
        std::swap(size.height, size.width);
        if (size.height < whole.height && size.width < whole.width)
            return reportedBox(call, drawPlace(call, size, whole));
    }
    call.drawnText = "not erased";
    return {};
}

Object runErasing(Call& call) {
    if (call.drawn.isNone())
        return call.first();
    if (takesAsMask(call))
        return passThrough(call);
    requireChannelAxis(call, call.api() == Api::V1 ? "IndexError" : "RuntimeError");
    const Value& picture = call.image();
    const std::vector<double> numbers =
        call["value"].isNumber() ? std::vector{call["value"].toNumber()} : numbersIn(call["value"]);
    const Index count = std::ssize(numbers);
    if (count != 1 && count != channelCountOf(picture))
        throw PythonError("ValueError", "value has {} numbers for {} channels", count, channelCountOf(picture));
    const bool isPil = picture.kind == Kind::Pil;
    if (isPil && picture.mode != Mode::L && picture.mode != Mode::RGB && picture.mode != Mode::RGBA)
        throw Unsupported("`RandomErasing` on mode {} is not supported; make it a tensor first", nameOf(picture.mode));

    const CropBox box = drawnBox(call);
    const int rows = isPil ? 0 : picture.ndim() - 2;
    const Layout whole = Layout::denseLike(picture.array.stored().layout);
    const Layout inside = whole.sliced(rows, {box.top, box.size.height}).sliced(rows + 1, {box.left, box.size.width});
    const Array colour = Array::of(numbers, isPil ? Shape{count} : Shape{count, 1, 1}, DType::Float32);
    const Value result = picture.withValues(viewOf(
        assemble(picture.dtype(), picture.array.size(), std::nullopt, {{whole, picture.array}, {inside, colour}}),
        whole));
    return call["inplace"].toBool() && !isPil ? call.inPlace(picture, result) : result;
}

} // namespace

void addErasing(Library& library) {
    library.add({
        .title = "RandomErasing",
        .spellings = inBothApis("RandomErasing"),
        .parameters = {{"img"},
                       chanceParameter(0.5),
                       sliderParameter("scale", Object::tuple({0.02, 0.33}), 0, 1),
                       sliderParameter("ratio", Object::tuple({0.3, 3.3}), 0.25, 4),
                       sliderParameter("value", 0, 0, 1),
                       flagParameter("inplace", false)},
        .summary = "Overwrites a random rectangle with one value, with the probability p.",
        .effect = {.motion = Motion::Rearranges, .move = Move::Erase},
        .run = runErasing,
        .menu = MenuEntry{"Colour", "v2.RandomErasing(p=1.0)"},
        .construct = constructErasing,
        .draw = drawErasing,
    });
}

} // namespace rangelens
