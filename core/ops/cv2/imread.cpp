#include "core/ops/cv2/binding.h"
#include "core/ops/cv2/decoding.h"

namespace rangelens {
namespace {

Object cvImread(Call& call) {
    if (!call["flags"].isNone() && !call["flags"].is<std::int64_t>())
        throw Unsupported("RangeLens runs cv2.imread only with cv2.IMREAD_... or a whole number for flags");
    const ImreadFlags flags = {cvInteger(call, "flags", ImreadFlags::Colour)};
    if (flags.has(ImreadFlags::Colour) && flags.has(ImreadFlags::Rgb))
        throw PythonError("error", "cv2.imread cannot give both BGR and RGB; use cv2.IMREAD_COLOR_RGB alone");
    constexpr int known = ImreadFlags::Colour | ImreadFlags::AnyDepth | ImreadFlags::AnyColour |
                          ImreadFlags::IgnoreOrientation | ImreadFlags::Rgb;
    if (flags.has(~known))
        throw Unsupported("RangeLens does not reproduce cv2.imread with the flags {}", flags.bits);
    call.effect.loading.ignoresOrientationOnPurpose = flags.bits >= ImreadFlags::IgnoreOrientation;
    const InputFile& file = call.context().file();
    const std::optional<Value> image = file.decodedAs(
        fmt::format("cv2 {}", flags.bits), [&](std::string_view content) { return decodeAsCv2(file, content, flags); });
    return image ? Object(cvArray(*image)) : Object();
}

} // namespace

void addCvImread(Library& library) {
    defineCvConstants(library, "IMREAD",
                      {{"UNCHANGED", ImreadFlags::Unchanged},
                       {"GRAYSCALE", 0},
                       {"COLOR", ImreadFlags::Colour},
                       {"COLOR_BGR", ImreadFlags::Colour},
                       {"ANYDEPTH", ImreadFlags::AnyDepth},
                       {"ANYCOLOR", ImreadFlags::AnyColour},
                       {"IGNORE_ORIENTATION", ImreadFlags::IgnoreOrientation},
                       {"COLOR_RGB", ImreadFlags::Rgb}});
    library.add({
        .title = "cv2.imread",
        .spellings = {{"cv2.imread"}},
        .parameters = {{"filename"},
                       {.name = "flags",
                        .fallback = int{ImreadFlags::Colour},
                        .choices = {"cv2.IMREAD_COLOR", "cv2.IMREAD_COLOR_RGB", "cv2.IMREAD_GRAYSCALE",
                                    "cv2.IMREAD_UNCHANGED"}}},
        .summary =
            "Loads a picture as an ndarray: by default 8 bits in the order blue, green, red, whatever the file holds.",
        .effect = {.motion = Motion::Loads,
                   .loading = {.hasOwnDecoder = true, .mayDropBits = true, .expandsPalette = true}},
        .run = cvImread,
    });
}

} // namespace rangelens
