#include "core/ops/torchvision_io/decode_image.h"

#include "core/array/limits.h"
#include "core/array/rearrange.h"
#include "core/io/bitmaps/gif_frames.h"
#include "core/io/jpeg/jpeg_samples.h"
#include "core/io/png/png_samples.h"
#include "core/ops/cv2/colour.h"

#include <algorithm>
#include <cctype>

namespace rangelens {
namespace {

constexpr std::string_view readModePrefix = "torchvision.io.ImageReadMode.";
/// A mode's position is the number of channels that it asks for.
constexpr std::array<std::string_view, 5> readModes = {"UNCHANGED", "GRAY", "GRAY_ALPHA", "RGB", "RGB_ALPHA"};

Index channelsOfReadMode(const Object& mode) {
    std::string name;
    if (mode.is<std::string>())
        std::ranges::transform(mode.toString(), std::back_inserter(name),
                               [](unsigned char c) { return std::toupper(c); });
    else if (mode.is<Symbol>() && mode.get<Symbol>()->name.starts_with(readModePrefix))
        name = mode.get<Symbol>()->name.substr(readModePrefix.size());
    else
        throw PythonError("AttributeError", "mode must be an ImageReadMode or its name, not {}", mode.repr());
    const auto* found = std::ranges::find(readModes, name == "RGBA" ? readModes.back() : name);
    if (found == readModes.end())
        throw PythonError("KeyError", "There is no mode {}; use UNCHANGED, GRAY, GRAY_ALPHA, RGB or RGBA", mode.repr());
    return found - readModes.begin();
}

Decoded decodeTorchPng(const InputFile& file, std::string_view content, Index channels) {
    const std::optional<PngOutline> png = outlinePng(content);
    if (png && png->hasPalette && png->depth < 8 && channels == 0)
        throw Unsupported("For a palette PNG of {} bits a pixel, torchvision returns the packed bytes followed by "
                          "leftover memory, not the indices. Load it with Image.open, or pass mode=\"RGB\" for colours",
                          png->depth);
    if (png && png->hasPalette && !png->hasTransparency && (channels == 2 || channels == 4))
        throw Unsupported("Asked for alpha from a palette PNG without transparency, torchvision returns misaligned "
                          "colours and leftover memory. Use a mode without alpha");
    std::optional<Decoded> samples = decodePngSamples(file, content, {.channels = channels, .redWeight = 0.2989});
    if (!samples)
        throw PythonError("RuntimeError", "torchvision cannot decode this PNG, because it is damaged");
    return *std::move(samples);
}

Decoded decodeTorchJpeg(const InputFile& file, std::string_view content, Index channels) {
    if (channels == 2 || channels == 4)
        throw PythonError("RuntimeError", "torchvision cannot add alpha to a JPEG; use the mode RGB or GRAY");
    Decoded samples = decodeJpegSamples(file, content, channels == 1);
    if (content.rfind("\xff\xd9") == std::string_view::npos || content.rfind("\xff\xd9") < content.rfind("\xff\xda"))
        throw Unsupported("This JPEG seems to lack its end marker, without which torchvision refuses it");
    const auto light = [](int ink, int key) {
        const int product = key * (255 - ink) + 128;
        return key - (((product >> 8) + product) >> 8);
    };
    if (samples.pixels.dim(2) == 4 && channels != 0)
        samples.pixels = inksToLight(samples.pixels, channels, light, {19595, 38470, 7471});
    else if (channels == 3)
        samples.pixels = withColourChannels(samples.toValue(), 3).array;
    return samples;
}

/// Modes of grey are ignored, and so is the orientation.
Decoded decodeTorchWebp(const InputFile& file, std::string_view content, Index channels) {
    const Value& image = file.value();
    if (content.substr(12, 4) == "VP8X" && (content[20] & 2) != 0)
        throw PythonError("RuntimeError", "torchvision cannot decode an animated WebP");
    return {channels >= 3 ? withColourChannels(image, channels).array : image.array, *image.info};
}

/// RGB whatever the mode, with a leading axis if there are several frames.
Value decodeTorchGif(const InputFile& file, std::string_view content) {
    std::optional<GifFrames> gif = readGifFrames(content);
    if (!gif || std::ranges::any_of(gif->frames, [](const GifFrame& frame) { return frame.colours.empty(); }))
        throw PythonError("RuntimeError",
                          "torchvision cannot decode this GIF, because it is damaged or has no palette");
    gif->height = std::max(gif->height, gif->frames.front().indices.dim(0));
    gif->width = std::max(gif->width, gif->frames.front().indices.dim(1));
    checkAllocation(DType::UInt8, {std::ssize(gif->frames), gif->height, gif->width, 4 + 3});
    std::vector<Array> frames;
    Array canvas = gif->background();
    for (const GifFrame& frame : gif->frames) {
        canvas = gif->painted(frame, frame.keepsCanvas ? canvas : gif->background());
        frames.push_back(canvas.sliced(2, {0, 3}).withNewAxis(0));
    }
    Value all = Value::ndarray(concatenate(frames, 0));
    all.assumeAxes("NHWC");
    all.info = file.value().info;
    return frames.size() == 1 ? all.selected(0, 0) : all;
}

/// With the channels last.
Value decodeAsTorchvision(const InputFile& file, std::string_view content, Index channels, bool upright) {
    const std::string_view format = file.format();
    if (format == "GIF")
        return decodeTorchGif(file, content);
    if (format != "PNG" && format != "JPEG" && format != "WebP")
        throw PythonError("RuntimeError", "torchvision decodes only JPEG, PNG, WebP and GIF, and this file is {}",
                          format);
    const auto decode = format == "PNG" ? decodeTorchPng : format == "JPEG" ? decodeTorchJpeg : decodeTorchWebp;
    const Decoded samples = decode(file, content, channels);
    Value image = upright ? samples.toUprightValue() : samples.toValue();
    if (format == "JPEG" && image.array.dim(2) == 4)
        image.meaning.channels = {{"C", -1, 255}, {"M", -1, 255}, {"Y", -1, 255}, {"K", -1, 255}};
    if (format == "PNG" && channels == 0 && file.value().mode == Mode::P) {
        image.meaning.channels = {{"P"}};
        image.info = file.value().info;
    }
    return image;
}

Object decodeImage(Call& call) {
    const Index channels = channelsOfReadMode(call["mode"]);
    call.effect.loading.expandsPalette = channels != 0;
    const bool upright = call["apply_exif_orientation"].toBool();
    const InputFile& file = call.context().file();
    const auto decode = [&](std::string_view content) { return decodeAsTorchvision(file, content, channels, upright); };
    const std::optional<Value> image = file.decodedAs(fmt::format("torchvision {} {}", channels, upright), decode);
    if (!image)
        return {};
    Value tensor = image->withValues(image->array);
    tensor.kind = Kind::Tensor;
    return tensor.ndim() == 3 ? tensor.permuted({2, 0, 1}) : tensor.permuted({0, 3, 1, 2});
}

} // namespace

void addDecodeImage(Library& library) {
    const std::string prefix(readModePrefix);
    for (const std::string_view mode : readModes)
        library.declare(prefix + std::string(mode));
    library.define(prefix + "RGBA", Symbol{prefix + "RGB_ALPHA"});
    library.define("torchvision.io.image.ImageReadMode", Symbol{"torchvision.io.ImageReadMode"});
    for (const std::string name : {"decode_image", "read_image"})
        library.add({
            .title = name,
            .spellings = {{"torchvision.io." + name}, {"torchvision.io.image." + name}},
            .parameters = {{name == "read_image" ? "path" : "input"},
                           {.name = "mode",
                            .fallback = Symbol{prefix + "UNCHANGED"},
                            .choices = {"\"UNCHANGED\"", "\"GRAY\"", "\"RGB\"", "\"RGBA\""}},
                           {"apply_exif_orientation", false}},
            .summary = "Loads a PNG, JPEG, GIF or WebP as a CxHxW tensor of integers, without scaling them.",
            .effect = {.motion = Motion::Loads, .loading = {.hasOwnDecoder = true}},
            .run = decodeImage,
        });
}

} // namespace rangelens
