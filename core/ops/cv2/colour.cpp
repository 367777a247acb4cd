#include "core/ops/cv2/colour.h"

#include "core/array/rearrange.h"
#include "core/ops/cv2/binding.h"
#include "core/ops/cv2/opencv.h"

#include <algorithm>

namespace rangelens {
namespace {

struct CvConversion {
    int code = 0;
    std::string_view from;
    std::string_view to;
    std::string_view suffix = {};
};

/// Where several names share a code, the first describes it.
constexpr std::array<CvConversion, 56> cvConversions = {{
    {0, "BGR", "BGRA"},          {0, "RGB", "RGBA"},          {1, "BGRA", "BGR"},          {1, "RGBA", "RGB"},
    {2, "BGR", "RGBA"},          {2, "RGB", "BGRA"},          {3, "RGBA", "BGR"},          {3, "BGRA", "RGB"},
    {4, "BGR", "RGB"},           {4, "RGB", "BGR"},           {5, "BGRA", "RGBA"},         {5, "RGBA", "BGRA"},
    {6, "BGR", "GRAY"},          {7, "RGB", "GRAY"},          {8, "GRAY", "BGR"},          {8, "GRAY", "RGB"},
    {9, "GRAY", "BGRA"},         {9, "GRAY", "RGBA"},         {10, "BGRA", "GRAY"},        {11, "RGBA", "GRAY"},
    {32, "BGR", "XYZ"},          {33, "RGB", "XYZ"},          {34, "XYZ", "BGR"},          {35, "XYZ", "RGB"},
    {36, "BGR", "YCrCb"},        {37, "RGB", "YCrCb"},        {38, "YCrCb", "BGR"},        {39, "YCrCb", "RGB"},
    {40, "BGR", "HSV"},          {41, "RGB", "HSV"},          {44, "BGR", "Lab"},          {45, "RGB", "Lab"},
    {50, "BGR", "Luv"},          {51, "RGB", "Luv"},          {52, "BGR", "HLS"},          {53, "RGB", "HLS"},
    {54, "HSV", "BGR"},          {55, "HSV", "RGB"},          {56, "Lab", "BGR"},          {57, "Lab", "RGB"},
    {58, "Luv", "BGR"},          {59, "Luv", "RGB"},          {60, "HLS", "BGR"},          {61, "HLS", "RGB"},
    {66, "BGR", "HSV", "_FULL"}, {67, "RGB", "HSV", "_FULL"}, {68, "BGR", "HLS", "_FULL"}, {69, "RGB", "HLS", "_FULL"},
    {70, "HSV", "BGR", "_FULL"}, {71, "HSV", "RGB", "_FULL"}, {72, "HLS", "BGR", "_FULL"}, {73, "HLS", "RGB", "_FULL"},
    {82, "BGR", "YUV"},          {83, "RGB", "YUV"},          {84, "YUV", "BGR"},          {85, "YUV", "RGB"},
}};

bool isRedGreenBlue(std::string_view space) {
    return space.starts_with("RGB") || space.starts_with("BGR");
}

std::string_view cvCapitals(std::string_view space) {
    return space == "Lab" ? "LAB" : space == "Luv" ? "LUV" : space == "YCrCb" ? "YCR_CB" : space;
}

double cvFullLevel(DType dtype) {
    return isFloat(dtype) ? 1 : highestOf(dtype);
}

void checkCvChannels(const CvConversion& conversion, Index count, bool onlyMoves) {
    const bool fits = conversion.from == "GRAY"         ? count == 1
                      : isRedGreenBlue(conversion.from) ? count == 3 || count == 4 || (count == 1 && onlyMoves)
                                                        : count == 3;
    if (!fits)
        throw PythonError("error", "COLOR_{}2{} needs an image with {} on its last axis, but this one has {}",
                          conversion.from, conversion.to, conversion.from == "GRAY" ? "1 channel" : "3 channels",
                          count);
}

/// A prime marks a space that was computed with red and blue mistaken for each other, so the way back swaps them too.
std::vector<Channel> cvChannelsAfter(const CvConversion& conversion, const std::string& firstName) {
    if (isRedGreenBlue(conversion.to)) {
        const bool startsWithRed = (conversion.to == "RGB") != firstName.ends_with('\'');
        return {{startsWithRed ? "R" : "B"}, {"G"}, {startsWithRed ? "B" : "R"}};
    }
    const std::string prime = firstName == (conversion.from == "RGB" ? "B" : "R") ? "'" : "";
    if (conversion.to == "YCrCb")
        return {{"Y" + prime}, {"Cr" + prime}, {"Cb" + prime}};
    return {{conversion.to[0] + prime}, {conversion.to[1] + prime}, {conversion.to[2] + prime}};
}

Value mixCvChannels(const Value& image, const CvConversion& conversion) {
    const bool toGrey = conversion.to == "GRAY";
    const Shape shape = {image.array.dim(0), image.array.dim(1), toGrey ? 1 : 3};
    Value result = image.withValues(
        computeWithOpenCv(image.array, image.dtype(), shape, [&](const CvImgproc& cv, CvPixels from, CvPixels to) {
            cv.cvtColor(from, to, conversion.code);
        }));
    result.assumeAxes("HWC");
    if (!toGrey) {
        result.meaning.channels = cvChannelsAfter(conversion, image.meaning.channels.front().name);
        const bool hasWhite = !isFloat(image.dtype());
        result.meaning.restart(hasWhite ? std::optional(cvFullLevel(image.dtype())) : std::nullopt);
    }
    return result;
}

Object cvtColor(Call& call) {
    Value image = cvImage(call);
    const int code = cvInteger(call, "code");
    call.requireDefaults({"dstCn", "hint"});
    const auto* conversion = std::ranges::find(cvConversions, code, &CvConversion::code);
    if (conversion == cvConversions.end())
        throw Unsupported("RangeLens does not know the colour conversion with the code {}", code);
    if (isRedGreenBlue(conversion->from))
        call.effect.assumes.order = conversion->from.starts_with('R') ? ColourOrder::Rgb : ColourOrder::Bgr;
    const bool onlyMoves =
        conversion->from == "GRAY" || (isRedGreenBlue(conversion->from) && isRedGreenBlue(conversion->to));
    checkCvChannels(*conversion, image.array.dim(2), onlyMoves);
    requireCvDtype(call, image, {DType::UInt8, DType::UInt16, DType::Float32});
    if (image.dtype() == DType::Float32 && conversion->from.starts_with('H'))
        throw Unsupported("RangeLens does not reproduce cv2's rounding from {} in float32", conversion->from);
    if (image.meaning.channelAxis() != 2)
        image.assumeAxes("HWC");
    if (!onlyMoves)
        return cvResult(call, mixCvChannels(image, *conversion));
    const bool swaps = image.array.dim(2) > 1 && conversion->from[0] != conversion->to[0];
    const Value result = withColourChannels(image, std::ssize(conversion->to));
    return cvResult(call, swaps ? withRedAndBlueSwapped(result) : result);
}

} // namespace

Value withColourChannels(const Value& image, Index count) {
    const Shape& shape = image.shape();
    if (shape[2] >= count)
        return image.sliced(2, {0, count});
    Value result = image.withValues(image.array.broadcastTo({shape[0], shape[1], 3}));
    result.meaning.channels.resize(3, image.meaning.channels.front());
    if (count == 4) {
        const Array opaque = Array::filled(cvFullLevel(image.dtype()), {shape[0], shape[1], 1}, image.dtype());
        result = result.withValues(concatenate({result.array, opaque}, 2));
        result.meaning.channels.push_back({"A", cvFullLevel(image.dtype()) / image.meaning.white.value_or(1)});
    }
    return result;
}

Value withRedAndBlueSwapped(const Value& image) {
    if (image.array.dim(2) == 3)
        return image.flipped(2);
    Value result = image.withValues(take(image.array, 2, std::array<Index, 4>{2, 1, 0, 3}));
    std::swap(result.meaning.channels[0], result.meaning.channels[2]);
    return result;
}

void addCvColour(Library& library) {
    for (const auto& [code, from, to, suffix] : cvConversions) {
        library.define(fmt::format("cv2.COLOR_{}2{}{}", from, to, suffix), code);
        if (cvCapitals(from) != from || cvCapitals(to) != to)
            library.define(fmt::format("cv2.COLOR_{}2{}", cvCapitals(from), cvCapitals(to)), code);
    }
    library.add({
        .title = "cv2.cvtColor",
        .spellings = {{"cv2.cvtColor"}},
        .parameters = {{"src"},
                       {.name = "code",
                        .choices = {"cv2.COLOR_BGR2RGB", "cv2.COLOR_BGR2GRAY", "cv2.COLOR_RGB2GRAY",
                                    "cv2.COLOR_GRAY2RGB"}},
                       {"dst", None{}},
                       {"dstCn", 0},
                       {"hint", 0}},
        .summary = "Reorders or converts an ndarray's colour channels, trusting the code about what they are now.",
        .effect = {.motion = Motion::MixesChannels, .move = Move::ConvertColours, .assumes = {.channels = 3}},
        .run = cvtColor,
    });
}

} // namespace rangelens
