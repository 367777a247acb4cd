#include "core/ops/torchvision/arguments.h"

#include "core/array/element.h"

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::string_view modeClass = "torchvision.transforms.InterpolationMode";
/// In the order of `Interpolation`.
constexpr std::array modeMembers = {"NEAREST", "NEAREST_EXACT", "BILINEAR", "BICUBIC", "LANCZOS", "BOX", "HAMMING"};

std::string modeSymbol(std::string_view member) {
    return fmt::format("{}.{}", modeClass, member);
}

Interpolation fromPillowConstant(std::int64_t constant) {
    constexpr std::array modes = {Interpolation::Nearest, Interpolation::Lanczos, Interpolation::Bilinear,
                                  Interpolation::Bicubic, Interpolation::Box,     Interpolation::Hamming};
    if (constant < 0 || constant >= std::ssize(modes))
        throw PythonError("KeyError", "{} is not one of Pillow's filters, which are numbered 0 to 5", constant);
    return modes.at(constant);
}

} // namespace

const Value& pictureIn(const Object& input, const Call& call) {
    if (input.value() == nullptr || input.value()->kind == Kind::NdArray)
        throw PythonError("TypeError", "{} needs a PIL image or a tensor, not {}", call.name(), input.typeName());
    if (input.value()->ndim() < 2)
        throw PythonError("TypeError", "{} needs a height and a width, but the tensor's shape is {}", call.name(),
                          toText(input.value()->shape()));
    return *input.value();
}

PlaneSize sizeOf(const Value& picture) {
    const int down = picture.kind == Kind::Pil ? 0 : picture.ndim() - 2;
    return {picture.array.dim(down), picture.array.dim(down + 1)};
}

Index channelCountOf(const Value& picture) {
    return picture.ndim() == 2 ? 1 : picture.array.dim(picture.kind == Kind::Pil ? 2 : -3);
}

bool takesAsMask(const Call& call) {
    return call.api() == Api::V2 && call.image().tensorType == TensorType::Mask;
}

void requireChannelAxis(const Call& call, const char* errorType) {
    const Value& picture = pictureOf(call);
    if (picture.kind == Kind::Tensor && picture.ndim() < 3 && !takesAsMask(call))
        throw PythonError(errorType, "{} needs the shape (..., C, H, W), not {}; add an axis with unsqueeze(0)",
                          call.name(), toText(picture.shape()));
}

void checkColourChannels(const Call& call, const Value& tensor) {
    if (const Index channels = channelCountOf(tensor); channels != 1 && channels != 3)
        throw PythonError("TypeError", "{} needs 1 or 3 channels, but the shape {} has {}", call.name(),
                          toText(tensor.shape()), channels);
}

std::vector<double> numbersIn(const Object& sequence) {
    std::vector<double> numbers;
    for (const Object& item : sequence.toItems())
        numbers.push_back(item.toNumber());
    return numbers;
}

Interval pairArgument(const Call& call, std::string_view parameter, const char* errorType) {
    const std::vector<Object>* items = call[parameter].items();
    if (items == nullptr || items->size() != 2)
        throw PythonError(items == nullptr ? "TypeError" : errorType, "{} must be two numbers, not {}", parameter,
                          call[parameter].repr());
    return {items->front().toNumber(), items->back().toNumber()};
}

Index boundedLength(Index length) {
    constexpr Index farBeyondAnyLimit = Index{1} << 40;
    return std::clamp(length, -farBeyondAnyLimit, farBeyondAnyLimit);
}

PlaneSize cropSizeOf(const Call& call) {
    const Object& size = call["size"];
    if (size.isScalar()) {
        const Index side = boundedLength(truncated<Index>(size.toNumber()));
        return {side, side};
    }
    const std::vector<Object> sides = size.toItems();
    if (sides.empty() || sides.size() > 2)
        throw PythonError("ValueError", "size must be one number or (height, width), not {}", size.repr());
    return {boundedLength(sides.front().toInteger()), boundedLength(sides.back().toInteger())};
}

void requirePythonNumbers(const Call& call, std::initializer_list<std::string_view> parameters) {
    for (const std::string_view name : parameters)
        if (const Value* given = call[name].value();
            given != nullptr && !(call[name].isScalar() && given->dtype() == DType::Float64))
            throw Unsupported("`{}` with a {} for `{}` is not supported. torchvision refuses most of them; give it "
                              "Python's own numbers",
                              call.name(), call[name].typeName(), name);
}

Parameter sizeParameter(std::string alias) {
    return {.name = "size", .alias = std::move(alias), .range = Interval{1, 1024}};
}

Interpolation interpolationOf(const Call& call) {
    const Object& given = call["interpolation"];
    if (given.is<std::int64_t>() || given.is<bool>())
        return fromPillowConstant(given.toInteger());
    for (std::size_t i = 0; i < modeMembers.size(); ++i) {
        const auto mode = static_cast<Interpolation>(i);
        if (given.isSymbol(modeSymbol(modeMembers.at(i))) ||
            (call.api() == Api::V2 && given.equals(std::string(nameOf(mode)))))
            return mode;
    }
    throw PythonError(call.api() == Api::V1 ? "TypeError" : "ValueError",
                      "interpolation must be an InterpolationMode, such as InterpolationMode.NEAREST, not {}",
                      given.repr());
}

Parameter interpolationParameter(std::string_view fallback) {
    Parameter parameter{"interpolation", Symbol{modeSymbol(fallback)}};
    for (const char* member : modeMembers)
        parameter.choices.push_back(fmt::format("InterpolationMode.{}", member));
    return parameter;
}

Object fillOf(const Call& call) {
    const auto* byType = call["fill"].get<DictRef>();
    if (byType == nullptr || call.api() != Api::V2 || call.spelling().form != Form::Transform)
        return call["fill"];
    const Object* entry = (*byType)->find(Symbol{call.first().typeName()});
    // An opened file's class is a subclass of PIL.Image.Image, and would not match that key.
    if (entry != nullptr && call.image().kind == Kind::Pil)
        throw Unsupported("a fill for PIL.Image.Image is not supported; use the key \"others\"");
    entry = entry != nullptr ? entry : (*byType)->find("others");
    return entry != nullptr ? *entry : Object();
}

void checkFill(const Call& call) {
    const Object& fill = call["fill"];
    if (!fill.isNumber() && !fill.isNone() && fill.items() == nullptr && !(fill.is<DictRef>() && call.api() == Api::V2))
        throw PythonError("TypeError", "fill must be a number, or one for each channel, not {}", fill.repr());
}

void addInterpolationModes(Library& library) {
    for (const char* member : modeMembers)
        library.declare(modeSymbol(member));
    for (const char* module : {"functional", "v2", "v2.functional"})
        library.define(fmt::format("torchvision.transforms.{}.InterpolationMode", module),
                       Symbol{std::string(modeClass)});
}

} // namespace rangelens
