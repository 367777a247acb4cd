#include "core/ops/torchvision/warp.h"

#include "core/ops/arrays/rules.h"

#include <cmath>

namespace rangelens {
namespace {

/// `torch.rot90` over the last two axes, which here stay the height and the width.
Value quarterTurned(const Value& tensor, int quarters) {
    const int down = tensor.ndim() - 2;
    if (quarters % 2 == 0)
        return quarters == 0 ? tensor.withValues(tensor.array) : flippedTensor(flippedTensor(tensor, down), down + 1);
    std::vector<int> order = axesInOrder(tensor.ndim());
    std::swap(order[down], order[down + 1]);
    Value result = flippedTensor(tensor, quarters == 1 ? down + 1 : down).permuted(order);
    if (tensor.meaning.axes.ends_with("HW") && result.meaning.toSource) {
        result.meaning.axes = tensor.meaning.axes;
        result.meaning.toSource = result.meaning.toSource->after({0, 1, 0, 1, 0, 0});
    }
    return result;
}

Value rotatedPicture(Call& call, double angle) {
    const Value& picture = pictureOf(call);
    const bool expand = call["expand"].toBool();
    call.effect.copiesNearest = picture.kind == Kind::Tensor || isNearest(interpolationOf(call));
    if (picture.kind == Kind::Pil)
        return pilRotate(picture, {.angle = angle,
                                   .filter = pilFilterOf(interpolationOf(call)),
                                   .expand = expand,
                                   .centre = centreOf(call),
                                   .fill = pilFillOf(fillOf(call), picture)});
    if (call.api() == Api::V2) {
        angle = std::fmod(angle, 360) + (std::fmod(angle, 360) < 0 ? 360 : 0);
        const bool maySwapSides = expand || sizeOf(picture).height == sizeOf(picture).width;
        if (!centreOf(call) && angle < 360 && std::fmod(angle, maySwapSides ? 90 : 180) == 0)
            return quarterTurned(picture, static_cast<int>(angle / 90));
    }
    return warpedTensor(call, {-angle}, expand);
}

Object drawAngle(Call& call) {
    const double angle = drawBetween(call, angleRange(call, "degrees"));
    call.drawnText = fmt::format("angle {:.1f}", angle);
    return angle;
}

} // namespace

void addRotation(Library& library) {
    library.add({
        .title = "RandomRotation",
        .spellings = inBothApis("RandomRotation"),
        .parameters = {{"img"},
                       sliderParameter("degrees", {}, 0, 180),
                       interpolationParameter("NEAREST"),
                       flagParameter("expand", false),
                       {"center", None{}},
                       sliderParameter("fill", 0, 0, 255)},
        .summary = "Turns the image by a random angle. The corners that open up get the fill value.",
        .effect = {Motion::Resamples},
        .run = [](Call& call) { return rotatedPicture(call, call.drawn.toNumber()); },
        .menu = MenuEntry{"Flip and rotate", "RandomRotation(15)"},
        .construct = checkWarpArguments,
        .draw = drawAngle,
    });
    library.add(parameterGetter("RandomRotation", {{"degrees"}},
                                [](Call& call) { return drawBetween(call, pairArgument(call, "degrees")); }));
    library.add({
        .title = "rotate",
        .spellings = inBothApis("", "rotate"),
        .parameters = {{"img"},
                       sliderParameter("angle", {}, -180, 180),
                       interpolationParameter("NEAREST"),
                       flagParameter("expand", false),
                       {"center", None{}},
                       sliderParameter("fill", None{}, 0, 255)},
        .summary = "Turns the image anticlockwise. The corners that open up get the fill value.",
        .effect = {.motion = Motion::Resamples, .move = Move::Rotate},
        .run =
            [](Call& call) {
                requirePythonNumbers(call, {"angle"});
                return rotatedPicture(call, call["angle"].toNumber());
            },
    });
}

} // namespace rangelens
