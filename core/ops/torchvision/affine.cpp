#include "core/array/element.h"
#include "core/ops/torchvision/warp.h"

#include <cmath>

namespace rangelens {
namespace {

Warp warpFrom(const Object& angle, const Object& translate, const Object& scale, const Object& shear) {
    const std::vector<double> shift = numbersIn(translate);
    const std::vector<double> slant = shear.isNumber() ? std::vector{shear.toNumber(), 0.0} : numbersIn(shear);
    if (shift.size() != 2 || slant.empty() || slant.size() > 2 || scale.toNumber() <= 0)
        throw PythonError("ValueError",
                          "affine needs two numbers for translate, one or two for shear, and a scale above 0");
    return {angle.toNumber(), {shift[0], shift[1]}, scale.toNumber(), {slant.front(), slant.back()}};
}

Value warpedPicture(Call& call, const Warp& warp) {
    const Value& picture = pictureOf(call);
    if (picture.kind == Kind::Tensor)
        return warpedTensor(call, warp, false);
    const auto [height, width] = sizeOf(picture);
    const Point middle{static_cast<double>(width) / 2, static_cast<double>(height) / 2};
    call.effect.copiesNearest = isNearest(interpolationOf(call));
    return pilAffine(picture, width, height, inverseMatrix(warp, centreOf(call).value_or(middle)),
                     pilFilterOf(interpolationOf(call)), pilFillOf(fillOf(call), picture));
}

/// None, the range along x, or those along x and y.
std::vector<Interval> shearRanges(const Call& call) {
    if (call["shear"].isNone())
        return {};
    if (call["shear"].items() == nullptr || call["shear"].items()->size() != 4)
        return {angleRange(call, "shear")};
    const std::vector<double> ends = numbersIn(call["shear"]);
    return {{ends[0], ends[1]}, {ends[2], ends[3]}};
}

Object drawWarp(Call& call, PlaneSize size) {
    const double angle = drawBetween(call, angleRange(call, "degrees"));
    const auto drawShift = [&](double share, Index length) {
        const double reach = share * static_cast<double>(length);
        return truncated<Index>(std::nearbyint(drawBetween(call, {-reach, reach})));
    };
    Shape shift = {0, 0};
    if (!call["translate"].isNone()) {
        const Interval shares = pairArgument(call, "translate");
        shift = {drawShift(shares.low, size.width), drawShift(shares.high, size.height)};
    }
    const double scale = call["scale"].isNone() ? 1 : drawBetween(call, pairArgument(call, "scale"));
    std::vector<double> shear;
    for (const Interval& range : shearRanges(call))
        shear.push_back(drawBetween(call, range));
    shear.resize(2);
    call.drawnText = fmt::format("angle {:.1f}, shift {}, scale {:.2f}, shear ({:.1f}, {:.1f})", angle, toText(shift),
                                 scale, shear[0], shear[1]);
    return Object::tuple({angle, Object::tupleOf(shift), scale, Object::tuple({shear[0], shear[1]})});
}

void constructRandomAffine(Call& call) {
    checkWarpArguments(call);
    shearRanges(call);
    const Interval shares = call["translate"].isNone() ? Interval{} : pairArgument(call, "translate");
    if (std::min(shares.low, shares.high) < 0 || std::max(shares.low, shares.high) > 1)
        throw PythonError("ValueError", "translate holds shares of the width and the height, from 0 to 1");
    const Interval scale = call["scale"].isNone() ? Interval{1, 1} : pairArgument(call, "scale");
    if (std::min(scale.low, scale.high) <= 0)
        throw PythonError("ValueError", "scale must be above 0");
}

Object runRandomAffine(Call& call) {
    const std::vector<Object>& drawn = *call.drawn.items();
    return warpedPicture(call, warpFrom(drawn[0], drawn[1], drawn[2], drawn[3]));
}

Object getAffineParameters(Call& call) {
    const Interval size = pairArgument(call, "img_size");
    return drawWarp(call, {truncated<Index>(size.high), truncated<Index>(size.low)});
}

} // namespace

void addAffine(Library& library) {
    library.add({
        .title = "RandomAffine",
        .spellings = inBothApis("RandomAffine"),
        .parameters = {{"img"},
                       sliderParameter("degrees", {}, 0, 180),
                       sliderParameter("translate", None{}, 0, 1),
                       sliderParameter("scale", None{}, 0.25, 4),
                       sliderParameter("shear", None{}, 0, 45),
                       interpolationParameter("NEAREST"),
                       sliderParameter("fill", 0, 0, 255),
                       {"center", None{}}},
        .summary = "Turns, shifts, scales and slants the image at random. What opens up gets the fill value.",
        .effect = {Motion::Resamples},
        .run = runRandomAffine,
        .menu = MenuEntry{"Flip and rotate", "RandomAffine(15, translate=(0.1, 0.1), scale=(0.9, 1.1))"},
        .construct = constructRandomAffine,
        .draw = [](Call& call) { return drawWarp(call, commonSizeOf(call)); },
    });
    library.add(parameterGetter(
        "RandomAffine",
        {{"degrees"}, {"translate"}, {"scale", {}, "scale_ranges"}, {"shear", {}, "shears"}, {"img_size"}},
        getAffineParameters));
    library.add({
        .title = "affine",
        .spellings = inBothApis("", "affine"),
        .parameters = {{"img"},
                       sliderParameter("angle", {}, -180, 180),
                       {"translate"},
                       sliderParameter("scale", {}, 0.25, 4),
                       sliderParameter("shear", {}, -45, 45),
                       interpolationParameter("NEAREST"),
                       sliderParameter("fill", None{}, 0, 255),
                       {"center", None{}}},
        .summary = "Turns the image clockwise, and shifts, scales and slants it. What opens up gets the fill value.",
        .effect = {Motion::Resamples},
        .run =
            [](Call& call) {
                requirePythonNumbers(call, {"angle", "translate", "shear"});
                return warpedPicture(call, warpFrom(call["angle"], call["translate"], call["scale"], call["shear"]));
            },
    });
}

} // namespace rangelens
