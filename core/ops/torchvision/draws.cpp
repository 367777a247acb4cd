#include "core/ops/torchvision/draws.h"

#include "core/array/element.h"

#include <cmath>

namespace rangelens {

TorchGenerator& generatorOf(const Call& call) {
    return call.context().randomness().torch();
}

double drawBetween(const Call& call, Interval range) {
    if (!(range.low <= range.high) || !std::isfinite(range.high - range.low))
        throw PythonError("RuntimeError", "{} cannot draw from {} to {}; give two finite numbers, the lower first",
                          call.name(), range.low, range.high);
    return generatorOf(call).uniform(static_cast<float>(range.low), static_cast<float>(range.high));
}

Parameter chanceParameter(double fallback) {
    return sliderParameter("p", fallback, 0, 1);
}

void checkChance(const Call& call) {
    if (call.api() == Api::V2 && !(call["p"].toNumber() >= 0 && call["p"].toNumber() <= 1))
        throw PythonError("ValueError", "p is a probability from 0 to 1, not {}", call["p"].repr());
}

bool drawChance(Call& call, const std::string& done) {
    const bool happens = generatorOf(call).uniform() < static_cast<float>(call["p"].toNumber());
    call.drawnText = happens ? done : "not " + done;
    return happens;
}

PlaneSize commonSizeOf(const Call& call) {
    const std::vector<Object>& images = *call.first().items();
    if (images.empty())
        throw PythonError("TypeError", "{} found no PIL image or tensor among its inputs", call.name());
    const PlaneSize size = sizeOf(pictureIn(images.front(), call));
    for (const Object& image : images)
        if (const PlaneSize other = sizeOf(pictureIn(image, call)); other != size)
            throw PythonError("ValueError", "{} needs inputs of one size, but one is {}x{} and another {}x{} (HxW)",
                              call.name(), size.height, size.width, other.height, other.width);
    return size;
}

PlaneSize drawSize(const Call& call, PlaneSize whole) {
    const Interval ratio = pairArgument(call, "ratio", "TypeError");
    const auto logarithm = [](double number) {
        return static_cast<float>(std::log(double{static_cast<float>(number)}));
    };
    const double area =
        static_cast<double>(whole.height * whole.width) * drawBetween(call, pairArgument(call, "scale", "TypeError"));
    const double aspect =
        static_cast<float>(std::exp(drawBetween(call, {logarithm(ratio.low), logarithm(ratio.high)})));
    if (area < 0)
        throw PythonError("ValueError", "scale is a share of the area, so it cannot be negative");
    const auto side = [](double square) { return truncated<Index>(std::nearbyint(std::sqrt(square))); };
    return {side(area / aspect), side(area * aspect)};
}

CropBox drawPlace(const Call& call, PlaneSize size, PlaneSize whole) {
    const Index top = generatorOf(call).integer(0, whole.height - size.height + 1);
    return {top, generatorOf(call).integer(0, whole.width - size.width + 1), size};
}

Object reportedBox(Call& call, CropBox box) {
    call.drawnText =
        fmt::format("top {}, left {}, height {}, width {}", box.top, box.left, box.size.height, box.size.width);
    return Object::tupleOf({box.top, box.left, box.size.height, box.size.width});
}

CropBox drawnBox(const Call& call) {
    const std::vector<Object>& box = *call.drawn.items();
    return {box[0].toInteger(), box[1].toInteger(), {box[2].toInteger(), box[3].toInteger()}};
}

Operation parameterGetter(const std::string& transform, std::vector<Parameter> parameters,
                          std::function<Object(Call&)> run) {
    std::vector<Spelling> spellings = inBothApis(transform + ".get_params");
    // v2's classes borrow v1's method.
    for (Spelling& spelling : spellings)
        spelling = {spelling.name, Form::Function, Api::V1};
    return {.title = transform + ".get_params",
            .spellings = std::move(spellings),
            .parameters = std::move(parameters),
            .summary = "Makes the transform's random draws, so that an image and its mask can share them.",
            .run = std::move(run)};
}

} // namespace rangelens
