#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/padding.h"
#include "core/ops/pillow/from_array.h"
#include "core/ops/torchvision/geometry.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// In the order of `PadMode`.
constexpr std::array paddingModeNames = {"constant", "edge", "reflect", "symmetric"};

PadMode paddingModeOf(const Call& call) {
    for (std::size_t i = 0; i < paddingModeNames.size(); ++i)
        if (call["padding_mode"].equals(paddingModeNames.at(i)))
            return static_cast<PadMode>(i);
    throw PythonError("ValueError", "padding_mode must be constant, edge, reflect or symmetric, not {}",
                      call["padding_mode"].repr());
}

Value paddedPlanes(const Value& value, int down, PilBorder border, PadMode mode, double fill = 0) {
    return padded(value, {{down, border.top, border.bottom, fill}, {down + 1, border.left, border.right, fill}}, mode);
}

PilBorder growingPart(PilBorder border) {
    const auto part = [](Index width) { return std::max<Index>(width, 0); };
    return {part(border.left), part(border.top), part(border.right), part(border.bottom)};
}

PilBorder shrinkingPart(PilBorder border) {
    const auto part = [](Index width) { return std::min<Index>(width, 0); };
    return {part(border.left), part(border.top), part(border.right), part(border.bottom)};
}

/// It goes through NumPy, so every mode but P comes back as the one that its dtype and channels suggest.
Value pilPaddedFromItself(const Value& image, PilBorder border, PadMode mode) {
    if (image.mode != Mode::P)
        return pilFromArray(paddedPlanes(numpyFromPil(image), 0, border, mode));
    Value result = paddedPlanes(image, 0, border, mode);
    result.info = std::make_shared<const ImageInfo>(ImageInfo{image.info->palette});
    return result;
}

Value tensorPaddedFromItself(const Call& call, const Value& tensor, PilBorder border, PadMode mode) {
    const int down = tensor.ndim() - 2;
    const bool isSymmetric = mode == PadMode::Symmetric;
    if (call.api() == Api::V1 && (tensor.ndim() > 4 || (isSymmetric && tensor.ndim() < 3)))
        throw PythonError(isSymmetric ? "RuntimeError" : "NotImplementedError",
                          "this padding_mode needs the shape (C, H, W) or (N, C, H, W), not {}",
                          toText(tensor.shape()));
    // Symmetric padding crops first. The others crop last.
    const Value source = isSymmetric ? paddedPlanes(tensor, down, shrinkingPart(border), mode) : tensor;
    const PlaneSize size = sizeOf(source);
    const Index excess =
        std::max(std::max(border.left, border.right) - size.width, std::max(border.top, border.bottom) - size.height);
    if (mode != PadMode::Edge && excess >= (isSymmetric ? 1 : 0))
        throw PythonError(isSymmetric ? "IndexError" : "RuntimeError",
                          "the padding is too wide to mirror an image of {}x{} (HxW)", size.height, size.width);
    Value result = paddedPlanes(source, down, growingPart(border), mode);
    if (isSymmetric)
        return result;
    result = paddedPlanes(result, down, shrinkingPart(border), mode);
    result.array = roundedThroughFloat32(result.array);
    return result;
}

Value tensorPaddedWithNumber(const Value& tensor, PilBorder border, double fill) {
    const DType dtype = tensor.dtype();
    const bool fits = dtype == DType::Bool || (isFloat(dtype) && !std::isfinite(fill)) ||
                      (fill >= lowestOf(dtype) && fill <= highestOf(dtype));
    if (!fits && std::max({border.left, border.top, border.right, border.bottom}) > 0)
        throw PythonError("RuntimeError", "the fill {} does not fit in {}", fill, nameOf(dtype));
    const PilBorder cut = shrinkingPart(border);
    if (sizeOf(tensor).width + cut.left + cut.right < 0 || sizeOf(tensor).height + cut.top + cut.bottom < 0)
        throw PythonError("RuntimeError", "the negative padding cuts off more than the whole image");
    return paddedPlanes(tensor, tensor.ndim() - 2, border, PadMode::Constant, fill);
}

/// A bool for each pixel, which is true inside the box.
Array boxMask(PlaneSize whole, CropBox box) {
    const auto within = [](Index length, Index start, Index count) {
        ArrayBuilder flags(DType::Bool, {length});
        for (Index i = 0; i < length; ++i)
            flags.data<bool>()[i] = i >= start && i < start + count;
        return std::move(flags).finish();
    };
    return combine(Binary::And, within(whole.height, box.top, box.size.height).withNewAxis(1),
                   within(whole.width, box.left, box.size.width), DType::Bool);
}

Value tensorPaddedWithColour(const Value& tensor, PilBorder border, const std::vector<double>& fill) {
    if (std::ssize(fill) != channelCountOf(tensor))
        throw PythonError("RuntimeError", "fill has {} values for {} channels", fill.size(), channelCountOf(tensor));
    Value result = tensorPaddedWithNumber(tensor, border, 0);
    const Array inside = boxMask(sizeOf(result), {border.top, border.left, sizeOf(tensor)});
    result.array =
        choose(inside, result.array, Array::of(fill, {std::ssize(fill), 1, 1}, DType::Float32), tensor.dtype());
    return result;
}

Value paddedTensor(const Call& call, const Value& tensor, PilBorder border, PadMode mode) {
    const Object fill = fillOf(call);
    if (fill.items() != nullptr && call.api() == Api::V1)
        throw PythonError("TypeError", "v1 pads a tensor with one number only, not with {}", fill.repr());
    const bool isColour = fill.items() != nullptr && fill.items()->size() != 1;
    if ((fill.items() != nullptr && takesAsMask(call)) || (isColour && mode != PadMode::Constant))
        throw PythonError("ValueError", "fill must be one number here, not {}", fill.repr());
    if (call.api() == Api::V2)
        requireChannelAxis(call, "ValueError");
    if (mode != PadMode::Constant)
        return tensorPaddedFromItself(call, tensor, border, mode);
    if (isColour)
        return tensorPaddedWithColour(tensor, border, numbersIn(fill));
    return tensorPaddedWithNumber(tensor, border,
                                  fill.items() != nullptr ? numbersIn(fill).front()
                                  : fill.isNone()         ? 0
                                                          : fill.toNumber());
}

} // namespace

PilBorder borderOf(const Call& call) {
    const Object& padding = call["padding"];
    const std::vector<Object> sides = padding.items() != nullptr ? *padding.items() : std::vector{padding};
    const auto isWhole = [](const Object& side) { return side.is<std::int64_t>(); };
    const bool isStrict = call.api() == Api::V2 && call.spelling().form == Form::Transform;
    if (sides.empty() || sides.size() == 3 || sides.size() > 4 || (isStrict && !std::ranges::all_of(sides, isWhole)))
        throw PythonError("ValueError", "padding must be 1, 2 or 4 whole numbers, not {}", padding.repr());
    const auto side = [&](std::size_t index) { return boundedLength(sides[index % sides.size()].toInteger()); };
    return {side(0), side(1), side(2), side(3)};
}

void checkPadding(const Call& call) {
    borderOf(call);
    checkFill(call);
    paddingModeOf(call);
}

Parameter paddingModeParameter() {
    Parameter parameter{"padding_mode", "constant"};
    for (const char* name : paddingModeNames)
        parameter.choices.push_back(Object(name).repr());
    return parameter;
}

Value paddedPicture(Call& call, const Value& picture, PilBorder border) {
    checkFill(call);
    const PadMode mode = paddingModeOf(call);
    call.effect.extendsEdge = mode != PadMode::Constant;
    if (picture.kind == Kind::Tensor)
        return withTensorTypeFor(call, paddedTensor(call, picture, border, mode));
    return mode == PadMode::Constant ? pilExpand(picture, border, pilFillOf(fillOf(call), picture))
                                     : pilPaddedFromItself(picture, border, mode);
}

Value paddedWithZeros(const Value& picture, PilBorder border) {
    return picture.kind == Kind::Pil ? pilExpand(picture, border, {}) : tensorPaddedWithNumber(picture, border, 0);
}

PilColour pilFillOf(const Object& fill, const Value& image) {
    std::vector<double> numbers =
        fill.items() != nullptr ? numbersIn(fill) : std::vector{fill.isNone() ? 0 : fill.toNumber()};
    const auto bands = static_cast<std::size_t>(bandCount(image.mode));
    if (numbers.size() != 1 && numbers.size() != bands)
        throw PythonError("ValueError", "fill has {} values, but mode {} has {}", numbers.size(), nameOf(image.mode),
                          bands);
    std::vector<Object> colour;
    for (std::size_t band = 0; band < bands; ++band) {
        const double number = numbers[band % numbers.size()];
        colour.push_back(image.mode == Mode::F ? Object(number) : Object(truncated<std::int64_t>(number)));
    }
    return pilColour(bands == 1 ? colour.front() : Object::tuple(colour), image.mode);
}

void addPad(Library& library) {
    library.add({
        .title = "Pad",
        .spellings = inBothApis("Pad", "pad"),
        .parameters = {{"img"},
                       sliderParameter("padding", {}, 0, 128),
                       sliderParameter("fill", 0, 0, 255),
                       paddingModeParameter()},
        .summary = "Adds a border: of the fill value, or made by repeating or mirroring the edge.",
        .effect = {Motion::Rearranges},
        .run = [](Call& call) { return paddedPicture(call, pictureOf(call), borderOf(call)); },
        .menu = MenuEntry{"Size", "Pad(16)"},
        .construct = checkPadding,
    });
}

} // namespace rangelens
