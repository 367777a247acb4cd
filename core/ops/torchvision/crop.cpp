#include "core/ops/torchvision/geometry.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

Value croppedTensor(const Value& tensor, CropBox box) {
    const PlaneSize size = sizeOf(tensor);
    const Index bottom = box.top + box.size.height;
    const Index right = box.left + box.size.width;
    // As Python slices, so an end below zero counts from the far side.
    const auto span = [](Index start, Index stop, Index length) {
        return Slice{std::max<Index>(start, 0), stop, None{}}.over(length);
    };
    Value inside = tensor.sliced(tensor.ndim() - 2, span(box.top, bottom, size.height))
                       .sliced(tensor.ndim() - 1, span(box.left, right, size.width));
    if (box.top >= 0 && box.left >= 0 && bottom <= size.height && right <= size.width)
        return inside;
    const auto before = [](Index start, Index stop) { return std::max<Index>(std::min<Index>(stop, 0) - start, 0); };
    const auto after = [](Index start, Index stop, Index length) {
        return std::max<Index>(stop - std::max(length, start), 0);
    };
    return paddedWithZeros(inside, {before(box.left, right), before(box.top, bottom),
                                    after(box.left, right, size.width), after(box.top, bottom, size.height)});
}

Value givenCrop(const Call& call) {
    const Value& picture = pictureOf(call);
    if (picture.kind == Kind::Pil) {
        const double left = call["left"].toNumber();
        const double top = call["top"].toNumber();
        return pilCrop(picture, {left, top, left + call["width"].toNumber(), top + call["height"].toNumber()});
    }
    const auto read = [&](const char* name) { return boundedLength(call[name].toInteger()); };
    return withTensorTypeFor(call,
                             croppedTensor(picture, {read("top"), read("left"), {read("height"), read("width")}}));
}

Object runCenterCrop(Call& call) {
    const PlaneSize wanted = cropSizeOf(call);
    Value picture = pictureOf(call);
    const Index rowsShort = std::max<Index>(wanted.height - sizeOf(picture).height, 0);
    const Index columnsShort = std::max<Index>(wanted.width - sizeOf(picture).width, 0);
    if (rowsShort + columnsShort > 0)
        picture =
            paddedWithZeros(picture, {columnsShort / 2, rowsShort / 2, (columnsShort + 1) / 2, (rowsShort + 1) / 2});
    const auto margin = [](Index spare) { return static_cast<Index>(std::nearbyint(static_cast<double>(spare) / 2)); };
    const PlaneSize size = sizeOf(picture);
    return withTensorTypeFor(call, croppedPicture(picture, {margin(size.height - wanted.height),
                                                            margin(size.width - wanted.width), wanted}));
}

Object runResizedCrop(Call& call) {
    const Value part = givenCrop(call);
    return resizedPicture(call, part, resizedSize(call, sizeOf(part)));
}

} // namespace

Value croppedPicture(const Value& picture, CropBox box) {
    if (picture.kind == Kind::Tensor)
        return croppedTensor(picture, box);
    const auto real = [](Index position) { return static_cast<double>(position); };
    return pilCrop(picture,
                   {real(box.left), real(box.top), real(box.left + box.size.width), real(box.top + box.size.height)});
}

void addCrops(Library& library) {
    library.add({
        .title = "CenterCrop",
        .spellings = inBothApis("CenterCrop", "center_crop"),
        .parameters = {{"img"}, sizeParameter("output_size")},
        .summary = "Keeps the middle. An image that is too small is padded with 0.",
        .effect = {Motion::Rearranges},
        .run = runCenterCrop,
        .menu = MenuEntry{"Size", "CenterCrop(224)"},
        .construct = cropSizeOf,
    });
    library.add({
        .title = "crop",
        .spellings = inBothApis("", "crop"),
        .parameters = {{"img"}, {"top"}, {"left"}, {"height"}, {"width"}},
        .summary = "Keeps a rectangle. What lies beyond the edges becomes 0.",
        .effect = {Motion::Rearranges},
        .run = givenCrop,
    });
    library.add({
        .title = "resized_crop",
        .spellings = inBothApis("", "resized_crop"),
        .parameters = {{"img"},
                       {"top"},
                       {"left"},
                       {"height"},
                       {"width"},
                       sizeParameter(),
                       interpolationParameter("BILINEAR"),
                       flagParameter("antialias", true)},
        .summary = "Keeps a rectangle, and resizes it.",
        .effect = {Motion::Resamples},
        .run = runResizedCrop,
    });
}

} // namespace rangelens
