#include "core/ops/arrays/binary.h"
#include "core/ops/pillow/convert.h"
#include "core/ops/pillow/enhance.h"
#include "core/ops/torchvision/draws.h"
#include "core/ops/torchvision/tensor_colour.h"

#include <algorithm>
#include <limits>

namespace rangelens {
namespace {

enum class Adjustment : std::uint8_t { Brightness, Contrast, Saturation, Hue };
constexpr std::array adjustmentNames = {"brightness", "contrast", "saturation", "hue"};

const char* adjustmentName(Adjustment adjustment) {
    return adjustmentNames.at(static_cast<std::size_t>(adjustment));
}

Value pilWithHueTurned(const Value& image, double shift) {
    if (image.mode == Mode::L || image.mode == Mode::Bilevel || image.mode == Mode::I || image.mode == Mode::F)
        return image;
    Value hsv = pilConvert(image, Mode::HSV);
    const std::array<std::int64_t, 3> steps = {static_cast<std::int64_t>(shift * 255), 0, 0};
    hsv = hsv.withValues(combine(Binary::Add, hsv.array, Array::ofIntegers(steps, {3}), DType::UInt8));
    hsv.info = std::make_shared<const ImageInfo>();
    return pilConvert(hsv, image.mode);
}

Value adjustedPil(const Value& image, Adjustment adjustment, double factor) {
    switch (adjustment) {
    case Adjustment::Brightness: return pilBrightness(image, factor);
    case Adjustment::Contrast: return pilContrast(image, factor);
    case Adjustment::Saturation: return pilSaturation(image, factor);
    default: return pilWithHueTurned(image, factor);
    }
}

Value adjustedTensor(const Call& call, const Value& tensor, Adjustment adjustment, const Object& factor) {
    if (adjustment != Adjustment::Hue && factor.toNumber() < 0)
        throw PythonError("ValueError", "the {} factor cannot be negative", adjustmentName(adjustment));
    if (call.api() == Api::V2 || adjustment == Adjustment::Contrast)
        requireChannelAxis(call, "IndexError");
    checkColourChannels(call, tensor);
    if (adjustment >= Adjustment::Saturation && channelCountOf(tensor) == 1)
        return tensor;
    const auto result = [&](Array values) { return withTensorTypeFor(call, tensor.withValues(std::move(values))); };
    switch (adjustment) {
    case Adjustment::Brightness: return result(tensorBrightness(tensor, factor, call.api()));
    case Adjustment::Contrast: return result(tensorContrast(tensor, factor.toNumber(), call.api()));
    case Adjustment::Saturation: return result(tensorSaturation(tensor, factor.toNumber(), call.api()));
    default: return result(tensorHue(tensor, factor.toNumber(), call.api()));
    }
}

Value adjustedPicture(const Call& call, const Value& picture, Adjustment adjustment, const Object& factor) {
    if (adjustment == Adjustment::Hue && !(std::abs(factor.toNumber()) <= 0.5))
        throw PythonError("ValueError", "the hue can turn by -0.5 to 0.5, not by {}", factor.repr());
    Value result = picture.kind == Kind::Pil ? adjustedPil(picture, adjustment, factor.toNumber())
                                             : adjustedTensor(call, picture, adjustment, factor);
    // The picture changes, but black and white stay where they were.
    result.meaning = picture.meaning;
    return result;
}

/// Empty where the argument asks for no change.
std::optional<Interval> jitterRange(const Call& call, Adjustment adjustment) {
    const char* name = adjustmentName(adjustment);
    if (call[name].isNone() && call.api() == Api::V2)
        return std::nullopt;
    const bool isHue = adjustment == Adjustment::Hue;
    const double neutral = isHue ? 0 : 1;
    const Interval bounds = isHue ? Interval{-0.5, 0.5} : Interval{0, std::numeric_limits<double>::infinity()};
    Interval range;
    if (call[name].isNumber()) {
        const double reach = call[name].toNumber();
        range = {isHue ? -reach : std::max(1 - reach, 0.0), neutral + reach};
    } else {
        range = pairArgument(call, name, "TypeError");
    }
    if (!(bounds.low <= range.low && range.low <= range.high && range.high <= bounds.high))
        throw PythonError("ValueError", "{}={} does not give a range within {} to {}", name, call[name].repr(),
                          bounds.low, bounds.high);
    return range == Interval{neutral, neutral} ? std::nullopt : std::optional(range);
}

/// The order of the adjustments, and then a factor or None for each, as `get_params` gives them.
Object drawJitter(Call& call) {
    const std::vector<std::int64_t> order = generatorOf(call).permutation(adjustmentNames.size());
    std::vector<Object> drawn = {Value::tensor(Array::ofIntegers(order, {std::ssize(order)}))};
    for (std::size_t i = 0; i < adjustmentNames.size(); ++i) {
        std::optional<Interval> range;
        if (call.spelling().form == Form::Transform)
            range = jitterRange(call, static_cast<Adjustment>(i));
        else if (!call[adjustmentNames.at(i)].isNone())
            range = pairArgument(call, adjustmentNames.at(i));
        drawn.push_back(range ? Object(drawBetween(call, *range)) : Object());
    }
    for (const std::int64_t index : order)
        if (const Object& factor = drawn[index + 1]; !factor.isNone())
            call.drawnText += fmt::format("{}{} {:.2f}", call.drawnText.empty() ? "" : ", ", adjustmentNames.at(index),
                                          factor.toNumber());
    return Object::tuple(drawn);
}

Object runColourJitter(Call& call) {
    Value picture = pictureOf(call);
    if (takesAsMask(call))
        return passThrough(call);
    const std::vector<Object>& drawn = *call.drawn.items();
    for (const double position : drawn.front().value()->array.toDoubles()) {
        const auto index = static_cast<std::size_t>(position);
        if (!drawn[index + 1].isNone())
            picture = adjustedPicture(call, picture, static_cast<Adjustment>(index), drawn[index + 1]);
    }
    return picture;
}

void constructColourJitter(Call& call) {
    for (std::size_t i = 0; i < adjustmentNames.size(); ++i)
        jitterRange(call, static_cast<Adjustment>(i));
}

void addAdjustment(Library& library, Adjustment adjustment, Motion motion, std::string summary) {
    const std::string name = adjustmentName(adjustment);
    const bool isHue = adjustment == Adjustment::Hue;
    library.add({
        .title = "adjust_" + name,
        .spellings = inBothApis("", "adjust_" + name),
        .parameters = {{"img"}, sliderParameter(name + "_factor", {}, isHue ? -0.5 : 0, isHue ? 0.5 : 3)},
        .summary = std::move(summary),
        .effect = {.motion = motion, .change = Change::AdjustColours, .saturates = true},
        .run = [adjustment](Call& call) -> Object {
            return takesAsMask(call) ? passThrough(call)
                                     : adjustedPicture(call, pictureOf(call), adjustment, call.arguments()[1]);
        },
    });
}

} // namespace

void addColourJitter(Library& library) {
    library.add({
        .title = "ColorJitter",
        .spellings = inBothApis("ColorJitter"),
        .parameters = {{"img"},
                       sliderParameter("brightness", 0, 0, 1),
                       sliderParameter("contrast", 0, 0, 1),
                       sliderParameter("saturation", 0, 0, 1),
                       sliderParameter("hue", 0, 0, 0.5)},
        .summary = "Changes brightness, contrast, saturation and hue at random. Floats are clipped to 0..1.",
        .effect = {.motion = Motion::MixesChannels,
                   .change = Change::AdjustColours,
                   .saturates = true,
                   .assumes = {.channels = 3}},
        .run = runColourJitter,
        .menu = MenuEntry{"Colour", "ColorJitter(brightness=0.4, contrast=0.4, saturation=0.4, hue=0.1)"},
        .construct = constructColourJitter,
        .draw = drawJitter,
    });
    library.add(parameterGetter("ColorJitter", {{"brightness"}, {"contrast"}, {"saturation"}, {"hue"}}, drawJitter));
    addAdjustment(library, Adjustment::Brightness, Motion::Pointwise,
                  "Multiplies the values, and clips them at white.");
    addAdjustment(library, Adjustment::Contrast, Motion::MixesChannels,
                  "Moves the values towards or away from the mean grey.");
    addAdjustment(library, Adjustment::Saturation, Motion::MixesChannels,
                  "Moves each pixel towards or away from its own grey.");
    addAdjustment(library, Adjustment::Hue, Motion::MixesChannels, "Turns the colours around the colour wheel.");
}

} // namespace rangelens
