#include "core/ops/torchvision/draws.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

PlaneSize withBorder(PlaneSize size, PilBorder border) {
    return {size.height + border.top + border.bottom, size.width + border.left + border.right};
}

/// The paddings that come before the crop. v1 applies each in turn, and v2 their sum, which reflects differently.
std::vector<PilBorder> bordersBeforeCrop(const Call& call, PlaneSize size) {
    std::vector<PilBorder> borders;
    if (call.api() == Api::V1 ? !call["padding"].isNone() : call["padding"].toBool())
        borders.push_back(borderOf(call));
    const PilBorder given = borders.empty() ? PilBorder{} : borders.front();
    if (!call["pad_if_needed"].toBool())
        return borders;
    const Index across = std::max<Index>(cropSizeOf(call).width - withBorder(size, given).width, 0);
    const Index down = std::max<Index>(cropSizeOf(call).height - withBorder(size, given).height, 0);
    if (call.api() == Api::V2 && across + down > 0)
        return {{given.left + across, given.top + down, given.right + across, given.bottom + down}};
    if (across > 0)
        borders.push_back({across, 0, across, 0});
    if (down > 0)
        borders.push_back({0, down, 0, down});
    return borders;
}

/// v2 draws only along an axis with room to move. v1 draws along both unless neither has any.
Object drawCropIn(Call& call, PlaneSize whole) {
    const PlaneSize size = cropSizeOf(call);
    if (size.height > whole.height || size.width > whole.width)
        throw PythonError("ValueError",
                          "a crop of {}x{} does not fit an image of {}x{} (HxW); resize it first, or "
                          "pass pad_if_needed=True",
                          size.height, size.width, whole.height, whole.width);
    if (call.api() == Api::V1 && size != whole)
        return reportedBox(call, drawPlace(call, size, whole));
    const auto offset = [&](Index room) { return room > 0 ? generatorOf(call).integer(0, room + 1) : 0; };
    return reportedBox(call, {offset(whole.height - size.height), offset(whole.width - size.width), size});
}

Object drawRandomCrop(Call& call) {
    PlaneSize whole = commonSizeOf(call);
    for (const PilBorder& border : bordersBeforeCrop(call, whole))
        whole = withBorder(whole, border);
    return drawCropIn(call, whole);
}

Object runRandomCrop(Call& call) {
    Value picture = pictureOf(call);
    for (const PilBorder& border : bordersBeforeCrop(call, sizeOf(picture)))
        picture = paddedPicture(call, picture, border);
    if (!call["padding"].isNone() && !call.effect.extendsEdge && call["fill"].isNumber())
        call.effect.possibleFill = call["fill"].toNumber();
    return withTensorTypeFor(call, croppedPicture(picture, drawnBox(call)));
}

void constructRandomCrop(Call& call) {
    cropSizeOf(call);
    if (call.api() == Api::V2 && !call["padding"].isNone())
        checkPadding(call);
}

/// The largest box in the middle whose proportions are within `ratio`.
CropBox centralBox(PlaneSize whole, Interval ratio) {
    const auto height = static_cast<double>(whole.height);
    const auto width = static_cast<double>(whole.width);
    PlaneSize size = whole;
    if (width / height < ratio.low)
        size.height = static_cast<Index>(std::nearbyint(width / ratio.low));
    else if (width / height > ratio.high)
        size.width = static_cast<Index>(std::nearbyint(height * ratio.high));
    return {(whole.height - size.height) / 2, (whole.width - size.width) / 2, size};
}

Object drawResizedCropIn(Call& call, PlaneSize whole) {
    for (int attempt = 0; attempt < placementAttempts; ++attempt) {
        const PlaneSize size = drawSize(call, whole);
        if (size.width > 0 && size.width <= whole.width && size.height > 0 && size.height <= whole.height)
            return reportedBox(call, drawPlace(call, size, whole));
    }
    return reportedBox(call, centralBox(whole, pairArgument(call, "ratio")));
}

Object runRandomResizedCrop(Call& call) {
    return withTensorTypeFor(call,
                             resizedPicture(call, croppedPicture(pictureOf(call), drawnBox(call)), cropSizeOf(call)));
}

} // namespace

void addRandomCrops(Library& library) {
    library.add({
        .title = "RandomCrop",
        .spellings = inBothApis("RandomCrop"),
        .parameters = {{"img"},
                       sizeParameter(),
                       sliderParameter("padding", None{}, 0, 64),
                       flagParameter("pad_if_needed", false),
                       sliderParameter("fill", 0, 0, 255),
                       paddingModeParameter()},
        .summary = "Keeps a rectangle of this size at a random place, after any padding.",
        .effect = {Motion::Rearranges},
        .run = runRandomCrop,
        .menu = MenuEntry{"Size", "RandomCrop(224, pad_if_needed=True)"},
        .construct = constructRandomCrop,
        .draw = drawRandomCrop,
    });
    library.add(parameterGetter("RandomCrop", {{"img"}, sizeParameter("output_size")},
                                [](Call& call) { return drawCropIn(call, sizeOf(pictureOf(call))); }));
    library.add({
        .title = "RandomResizedCrop",
        .spellings = inBothApis("RandomResizedCrop"),
        .parameters = {{"img"},
                       sizeParameter(),
                       sliderParameter("scale", Object::tuple({0.08, 1.0}), 0.01, 1),
                       sliderParameter("ratio", Object::tuple({3.0 / 4, 4.0 / 3}), 0.25, 4),
                       interpolationParameter("BILINEAR"),
                       flagParameter("antialias", true)},
        .summary = "Keeps a rectangle of random area and proportions, and resizes it to this size.",
        .effect = {Motion::Resamples},
        .run = runRandomResizedCrop,
        .menu = MenuEntry{"Size", "RandomResizedCrop(224)"},
        .construct =
            [](Call& call) {
                cropSizeOf(call);
                pairArgument(call, "scale", "TypeError");
                pairArgument(call, "ratio", "TypeError");
            },
        .draw = [](Call& call) { return drawResizedCropIn(call, commonSizeOf(call)); },
    });
    library.add(parameterGetter("RandomResizedCrop", {{"img"}, {"scale"}, {"ratio"}},
                                [](Call& call) { return drawResizedCropIn(call, sizeOf(pictureOf(call))); }));
}

} // namespace rangelens
