#include "core/array/rearrange.h"
#include "core/io/upright.h"
#include "core/ops/arrays/padding.h"
#include "core/ops/cv2/binding.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

Object cvFlip(Call& call) {
    Value image = cvImage(call);
    const int code = cvInteger(call, "flipCode");
    if (code <= 0)
        image = image.flipped(0);
    return cvResult(call, code != 0 ? image.flipped(1) : image);
}

Object cvRotate(Call& call) {
    constexpr std::array orientations = {6, 3, 8};
    const Value image = cvImage(call);
    const int code = cvInteger(call, "rotateCode");
    if (code < 0 || code > 2)
        throw Unsupported("cv2.rotate takes one of cv2.ROTATE_..., not {}", code);
    return cvResult(call, turnedUpright(image, orientations[code]));
}

Value joinCvChannels(const std::vector<Value>& parts) {
    std::vector<Array> arrays;
    std::vector<Channel> channels;
    for (const Value& part : parts) {
        arrays.push_back(part.array);
        channels.append_range(part.meaning.channels);
    }
    const auto loaded =
        std::ranges::find_if(parts, [](const Value& part) { return part.meaning.source != Source::None; });
    Value result = (loaded != parts.end() ? *loaded : parts.front()).withValues(concatenate(arrays, 2));
    const bool keepsChannels = result.meaning.channelAxis() == 2 && std::ssize(channels) == result.array.dim(2);
    if (keepsChannels)
        result.meaning.channels = std::move(channels);
    else
        result.assumeAxes("HWC");
    return result;
}

/// A single number fills only the first channel, and leaves the others at zero.
std::vector<double> cvBorderColour(const Call& call, const Value& image) {
    const Object& colour = call["value"];
    const bool isSingle = colour.isNumber() || (colour.value() != nullptr && colour.value()->ndim() == 0);
    std::vector<double> levels;
    for (const Object& level : colour.isNone() ? std::vector<Object>()
                               : isSingle      ? std::vector{colour}
                                               : colour.toItems())
        levels.push_back(level.toNumber());
    if (levels.size() > 4)
        throw PythonError("error", "cv2.copyMakeBorder takes up to 4 numbers for value");
    levels.resize(4);
    if (image.array.dim(2) > 4 && std::ranges::count(levels, levels[0]) != 4)
        throw PythonError("error", "With more than 4 channels, the border's value must be 4 equal numbers");
    levels.resize(image.array.dim(2), levels[0]);
    for (double& level : levels)
        if (isInteger(image.dtype()))
            level = std::clamp(std::nearbyint(level), lowestOf(image.dtype()), highestOf(image.dtype()));
    return levels;
}

Object cvCopyMakeBorder(Call& call) {
    constexpr std::array modes = {PadMode::Constant, PadMode::Edge, PadMode::Symmetric, PadMode::Wrap,
                                  PadMode::Reflect};
    constexpr int isolated = 16;
    const Value image = cvImage(call);
    const std::array widths = {cvInteger(call, "top"), cvInteger(call, "bottom"), cvInteger(call, "left"),
                               cvInteger(call, "right")};
    const int type = cvInteger(call, "borderType") & ~isolated;
    if (std::ranges::min(widths) < 0 || type < 0 || type >= std::ssize(modes))
        throw PythonError("error", "cv2.copyMakeBorder needs widths of zero or more, and one of cv2.BORDER_...");
    call.effect.extendsEdge = type != 0;
    const auto framed = [&](const Value& part, double fill) {
        return padded(part, {{0, widths[0], widths[1], fill}, {1, widths[2], widths[3], fill}}, modes[type]);
    };
    const std::vector<double> fills = type == 0 ? cvBorderColour(call, image) : std::vector{0.0};
    if (std::ranges::count(fills, fills[0]) == std::ssize(fills))
        return cvResult(call, framed(image, fills[0]));
    std::vector<Value> parts;
    parts.reserve(fills.size());
    for (Index channel = 0; channel < std::ssize(fills); ++channel)
        parts.push_back(framed(image.sliced(2, {channel, 1}), fills[channel]));
    return cvResult(call, joinCvChannels(parts));
}

Object cvSplit(Call& call) {
    const Value image = cvImage(call);
    std::vector<Object> planes;
    planes.reserve(image.array.dim(2));
    for (Index channel = 0; channel < image.array.dim(2); ++channel)
        planes.emplace_back(cvArray(image.sliced(2, {channel, 1})));
    return Object::tuple(std::move(planes));
}

Object cvMerge(Call& call) {
    std::vector<Value> parts;
    Index channels = 0;
    for (const Object& item : call.first().toItems()) {
        const Value& part = parts.emplace_back(cvImage(call, item));
        channels += part.array.dim(2);
        if (part.dtype() != parts[0].dtype() ||
            !std::equal(&part.shape()[0], &part.shape()[2], parts[0].shape().data()))
            throw PythonError("error", "cv2.merge needs arrays of the same height, width and dtype");
    }
    if (channels == 0 || channels > mostCvChannels)
        throw PythonError("error", "cv2.merge needs 1 to {} channels, not {}", mostCvChannels, channels);
    return cvResult(call, joinCvChannels(parts));
}

} // namespace

void addCvMoves(Library& library) {
    defineCvConstants(library, "ROTATE", {{"90_CLOCKWISE", 0}, {"180", 1}, {"90_COUNTERCLOCKWISE", 2}});
    defineCvConstants(library, "BORDER",
                      {{"CONSTANT", 0},
                       {"REPLICATE", 1},
                       {"REFLECT", 2},
                       {"WRAP", 3},
                       {"REFLECT_101", 4},
                       {"REFLECT101", 4},
                       {"DEFAULT", 4},
                       {"ISOLATED", 16}});
    const Parameter dst = {"dst", None{}};
    library.add({"cv2.flip",
                 {{"cv2.flip"}},
                 {{"src"}, {"flipCode"}, dst},
                 "Mirrors an ndarray: 1 left to right, 0 top to bottom, -1 both.",
                 {Motion::Rearranges},
                 cvFlip});
    library.add({"cv2.rotate",
                 {{"cv2.rotate"}},
                 {{"src"}, {"rotateCode"}, dst},
                 "Turns an ndarray by a quarter or a half.",
                 {.motion = Motion::Rearranges, .move = Move::Turn},
                 cvRotate});
    library.add(
        {"cv2.copyMakeBorder",
         {{"cv2.copyMakeBorder"}},
         {{"src"}, {"top"}, {"bottom"}, {"left"}, {"right"}, {"borderType"}, dst, idleParameter("value", None{})},
         "Adds a border around an ndarray.",
         {Motion::Rearranges},
         cvCopyMakeBorder});
    library.add({"cv2.split",
                 {{"cv2.split"}},
                 {{"m"}},
                 "Gives each channel as an ndarray of its own.",
                 {.motion = Motion::Rearranges, .move = Move::Select},
                 cvSplit});
    library.add({"cv2.merge",
                 {{"cv2.merge"}},
                 {{"mv"}, dst},
                 "Joins ndarrays as the channels of one image.",
                 {Motion::Rearranges},
                 cvMerge});
}

} // namespace rangelens
