#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/torchvision/geometry.h"

#include <algorithm>

namespace rangelens {
namespace {

void checkResizeSize(const Call& call) {
    const Object& size = call["size"];
    const bool isV2 = call.api() == Api::V2;
    if (size.is<std::int64_t>() ||
        (size.isNone() && isV2 && call.find("max_size") != nullptr && call["max_size"].is<std::int64_t>()))
        return;
    const bool isWrongType = size.items() == nullptr && !(isV2 && call.spelling().form == Form::Transform);
    if (size.items() == nullptr || size.items()->empty() || size.items()->size() > 2)
        throw PythonError(isWrongType ? "TypeError" : "ValueError",
                          "size must be a whole number or (height, width), not {}", size.repr());
}

Index scaledSide(Index side, Index numerator, Index denominator) {
    if (denominator == 0)
        throw PythonError("ZeroDivisionError", "an empty image has no proportions to keep");
    return truncated<Index>(static_cast<double>(side) * static_cast<double>(numerator) /
                            static_cast<double>(denominator));
}

Value resizedTensor(const Call& call, const Value& tensor, PlaneSize size, Interpolation mode) {
    const bool isV2 = call.api() == Api::V2;
    if (!isV2 && (tensor.ndim() < 3 || tensor.ndim() > 4))
        throw PythonError("ValueError", "{} needs the shape (C, H, W) or (N, C, H, W), not {}", call.name(),
                          toText(tensor.shape()));
    const bool antialias = call["antialias"].toBool() && (isV2 || mode != Interpolation::Lanczos);
    Value result = interpolated(tensor, {size.height}, {size.width}, {mode, antialias, false, isV2});
    if (mode == Interpolation::Bicubic && tensor.dtype() == DType::UInt8 && !isV2)
        result.array = combine(Binary::Minimum, combine(Binary::Maximum, result.array, 0), 255);
    result.array = isNearest(mode) ? roundedThroughFloat32(result.array) : restoredDType(result.array, tensor.dtype());
    return withTensorTypeFor(call, result);
}

Object runResize(Call& call) {
    const Value& picture = pictureOf(call);
    return resizedPicture(call, picture, resizedSize(call, sizeOf(picture)));
}

} // namespace

PlaneSize resizedSize(const Call& call, PlaneSize before) {
    checkResizeSize(call);
    const std::vector<Object> sides =
        call["size"].items() != nullptr ? *call["size"].items() : std::vector{call["size"]};
    const Object limit = call.find("max_size") != nullptr ? call["max_size"] : Object();
    if (sides.size() == 2 && !limit.isNone())
        throw PythonError("ValueError", "max_size goes only with a single number for size");
    if (sides.size() == 2)
        return {sides[0].toInteger(), sides[1].toInteger()};

    Index shorter = std::min(before.height, before.width);
    Index longer = std::max(before.height, before.width);
    if (!sides[0].isNone()) {
        longer = scaledSide(sides[0].toInteger(), longer, shorter);
        shorter = sides[0].toInteger();
        if (!limit.isNone() && limit.toInteger() <= shorter)
            throw PythonError("ValueError", "max_size must be above size, which is {}", shorter);
    }
    if (!limit.isNone() && (sides[0].isNone() || longer > limit.toInteger())) {
        shorter = scaledSide(limit.toInteger(), shorter, longer);
        longer = limit.toInteger();
    }
    return before.width <= before.height ? PlaneSize{longer, shorter} : PlaneSize{shorter, longer};
}

Value resizedPicture(Call& call, const Value& picture, PlaneSize size) {
    Interpolation mode = interpolationOf(call);
    if (takesAsMask(call) && !(isNearest(mode) && call.effect.move == Move::Resize))
        mode = Interpolation::Nearest;
    call.effect.copiesNearest = isNearest(mode);
    if (call.api() == Api::V2)
        requireChannelAxis(call, "ValueError");
    if (sizeOf(picture) == size)
        return picture;
    return picture.kind == Kind::Pil ? pilResize(picture, size.width, size.height, pilFilterOf(mode))
                                     : resizedTensor(call, picture, size, mode);
}

Array restoredDType(const Array& floats, DType dtype) {
    const bool rounds = isInteger(dtype) && !isWideUnsigned(dtype);
    return cast(rounds ? apply(Unary::Round, floats) : floats, dtype);
}

Array roundedThroughFloat32(const Array& array) {
    const DType dtype = array.dtype();
    return isInteger(dtype) && byteSize(dtype) >= 4 ? cast(cast(array, DType::Float32), dtype) : array;
}

PilFilter pilFilterOf(Interpolation mode) {
    switch (mode) {
    case Interpolation::Bilinear: return PilFilter::Bilinear;
    case Interpolation::Bicubic: return PilFilter::Bicubic;
    case Interpolation::Lanczos: return PilFilter::Lanczos;
    case Interpolation::Box: return PilFilter::Box;
    case Interpolation::Hamming: return PilFilter::Hamming;
    default: return PilFilter::Nearest;
    }
}

void addResize(Library& library) {
    library.add({
        .title = "Resize",
        .spellings = inBothApis("Resize", "resize"),
        .parameters = {{"img"},
                       sizeParameter(),
                       interpolationParameter("BILINEAR"),
                       {"max_size", None{}},
                       flagParameter("antialias", true)},
        .summary =
            "Scales to (height, width), or the shorter side to one number. All modes but nearest blend neighbours.",
        .effect = {.motion = Motion::Resamples, .move = Move::Resize},
        .run = runResize,
        .menu = MenuEntry{"Size", "Resize(256)"},
        .construct = checkResizeSize,
    });
}

} // namespace rangelens
