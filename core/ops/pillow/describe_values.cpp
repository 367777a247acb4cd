#include "core/ops/pillow/bands.h"
#include "core/ops/pillow/convert.h"
#include "core/ops/pillow/enhance.h"
#include "core/ops/pillow/pillow.h"
#include "core/ops/pillow/pixels.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Without a mode, `convert` looks a palette up and leaves other images as they are.
Mode modeToConvertTo(const Value& image, const Object& mode) {
    if (mode.toBool())
        return modeArgument(mode);
    if (image.mode != Mode::P)
        return image.mode;
    const ImageInfo& info = *image.info;
    return (info.palette && info.palette->hasAlpha) || !info.transparency.empty() ? Mode::RGBA : Mode::RGB;
}

Object convertMethod(Call& call) {
    call.requireDefaults({"matrix"});
    const Value& image = call.image(Kind::Pil);
    const Mode mode = modeToConvertTo(image, call["mode"]);
    if (mode == Mode::P && image.mode == Mode::RGBA)
        return pilQuantiseRgba(image, call["colors"].toInteger());
    if (mode == Mode::P && image.mode != Mode::P && call["palette"].equals(1))
        throw Unsupported("an ADAPTIVE palette needs Pillow's median cut, which RangeLens does not reproduce");
    return pilConvert(image, mode, call["dither"].isNone() || call["dither"].toInteger() != 0);
}

Object getChannelMethod(Call& call) {
    const Value& image = call.image(Kind::Pil);
    const Object& channel = call["channel"];
    const std::vector<std::string> names = bandsOf(image.mode);
    const Index band =
        channel.is<std::string>() ? std::ranges::find(names, channel.toString()) - names.begin() : channel.toInteger();
    if (band < 0 || band >= std::ssize(names) || byteSize(image.dtype()) > 1)
        throw PythonError("ValueError", "an image of mode {} has no 8-bit channel {}", nameOf(image.mode),
                          channel.repr());
    return pilChannel(image, static_cast<int>(band));
}

Object splitMethod(Call& call) {
    const std::vector<Value> bands = pilSplit(call.image(Kind::Pil));
    return Object::tuple({bands.begin(), bands.end()});
}

Object mergeFunction(Call& call) {
    std::vector<Value> bands;
    for (const Object& band : call["bands"].toItems())
        bands.push_back(pilArgument(band));
    return pilMerge(modeArgument(call["mode"]), bands);
}

Object pointMethod(Call& call) {
    const Value& image = call.image(Kind::Pil);
    if (!call["mode"].isNone() && modeArgument(call["mode"]) != image.mode)
        throw Unsupported("point cannot change the mode in RangeLens; call convert after it");
    const Object& lut = call["lut"];
    if (lut.isCallable() && byteSize(image.dtype()) > 1)
        throw Unsupported("point is supported only for 8-bit bands; do the arithmetic on np.array(image)");
    std::vector<double> table;
    if (!lut.isCallable()) {
        for (const Object& entry : lut.toItems())
            table.push_back(entry.toNumber());
        return pilPoint(image, table);
    }
    table.resize(std::size_t{256} * bandCount(image.mode));
    for (int input = 0; input < 256; ++input) {
        Object output = call.context().invoke(lut, {input});
        // What the function could not work out is also this call's result.
        if (output.is<ForeignRef>())
            return output;
        for (std::size_t at = input; at < table.size(); at += 256)
            table[at] = output.toNumber();
    }
    return pilPoint(image, table);
}

std::size_t bytesPerColour(const Object& rawMode) {
    if (!rawMode.equals("RGB") && !rawMode.equals("RGBA"))
        throw Unsupported("a palette is supported only as 'RGB' or 'RGBA'");
    return rawMode.toString().size();
}

Palette paletteArgument(const Object& data, std::size_t bytes) {
    std::vector<double> numbers;
    if (const Value* array = data.value()) {
        if (array->kind != Kind::NdArray || array->dtype() != DType::UInt8)
            throw Unsupported("a palette that is an array is supported only as a uint8 ndarray");
        numbers = array->array.toDoubles();
    } else {
        for (const Object& number : data.toItems())
            numbers.push_back(static_cast<double>(number.toInteger()));
    }
    if (numbers.size() / bytes > 256 || std::ranges::any_of(numbers, [](double n) { return n < 0 || n > 255; }))
        throw PythonError("ValueError", "a palette has at most 256 colours, and numbers from 0 to 255");
    Palette palette = {std::vector<Rgba>(numbers.size() / bytes, {0, 0, 0, 255}), bytes == 4};
    for (std::size_t i = 0; i < palette.colours.size() * bytes; ++i)
        palette.colours[i / bytes][i % bytes] = static_cast<std::uint8_t>(numbers[i]);
    return palette;
}

Value putPaletteMethod(Call& call) {
    const Value& image = call.image(Kind::Pil);
    if (image.mode != Mode::L && image.mode != Mode::LA && !isPaletteMode(image.mode))
        throw PythonError("ValueError", "an image of mode {} cannot have a palette", nameOf(image.mode));
    const Value indexed = inMode(image, image.array, image.ndim() == 2 ? Mode::P : Mode::PA);
    ImageInfo info = *indexed.info;
    info.palette = paletteArgument(call["data"], bytesPerColour(call["rawmode"]));
    return withInfo(indexed, std::move(info));
}

Object getPaletteMethod(Call& call) {
    const Value& image = call.image(Kind::Pil);
    const std::optional<Palette>& palette = image.info->palette;
    if (!palette || !isPaletteMode(image.mode))
        return None{};
    const std::size_t bytes = call["rawmode"].isNone() ? (palette->hasAlpha ? 4 : 3) : bytesPerColour(call["rawmode"]);
    std::vector<Object> numbers;
    for (const Rgba& colour : palette->colours)
        for (std::size_t band = 0; band < bytes; ++band)
            numbers.emplace_back(int{colour[band]});
    return Object::list(std::move(numbers));
}

} // namespace

void addPillowValues(Library& library) {
    library.add({"convert",
                 pilMethod("convert"),
                 {{"self"},
                  {"mode", None{}},
                  {"matrix", None{}},
                  idleParameter("dither", None{}),
                  idleParameter("palette", 0),
                  idleParameter("colors", 256)},
                 "Changes the mode. It looks palettes up, drops alpha, and clips 16-bit values at 255.",
                 {.motion = Motion::MixesChannels,
                  .move = Move::ConvertColours,
                  .saturates = true,
                  .assumes = {.order = ColourOrder::Rgb}},
                 convertMethod});
    library.add({"copy",
                 pilMethod("copy"),
                 {{"self"}},
                 "Makes an independent copy of the image.",
                 {Motion::Pointwise},
                 [](Call& call) { return pilCopy(call.image(Kind::Pil)); }});
    library.add({"split",
                 pilMethod("split"),
                 {{"self"}},
                 "Gives each band as a grey image.",
                 {.motion = Motion::Rearranges, .move = Move::Select},
                 splitMethod});
    library.add({"getchannel",
                 pilMethod("getchannel"),
                 {{"self"}, {"channel"}},
                 "Gives one band as a grey image.",
                 {.motion = Motion::Rearranges, .move = Move::Select},
                 getChannelMethod});
    library.add({"Image.merge",
                 {{"PIL.Image.merge"}},
                 {{"mode"}, {"bands"}},
                 "Joins grey images as the bands of one image.",
                 {Motion::Rearranges},
                 mergeFunction});
    library.add({"point",
                 pilMethod("point"),
                 {{"self"}, {"lut"}, {"mode", None{}}},
                 "Replaces each value through a table or function, rounding and clipping to 0..255.",
                 {Motion::Pointwise, Change::Remap},
                 pointMethod});
    library.add({"putpalette",
                 pilMethod("putpalette"),
                 {{"self"}, {"data"}, {"rawmode", "RGB"}},
                 "Gives the image's values a colour each, without changing them, and returns None.",
                 {Motion::Pointwise},
                 changingTheImage(putPaletteMethod)});
    library.add({"getpalette",
                 pilMethod("getpalette"),
                 {{"self"}, {"rawmode", "RGB"}},
                 "The palette as one flat list.",
                 {Motion::None},
                 getPaletteMethod});
    library.add({"ImageOps.invert",
                 {{"PIL.ImageOps.invert"}},
                 {{"image"}},
                 "Subtracts each value from 255.",
                 {Motion::Pointwise},
                 [](Call& call) { return pilInvert(pilArgument(call.first())); }});
    library.add({"ImageOps.grayscale",
                 {{"PIL.ImageOps.grayscale"}},
                 {{"image"}},
                 "Converts the image to mode L.",
                 {.motion = Motion::MixesChannels,
                  .move = Move::ConvertColours,
                  .saturates = true,
                  .assumes = {.order = ColourOrder::Rgb}},
                 [](Call& call) { return pilConvert(pilArgument(call.first()), Mode::L); }});
    library.add({"Image.blend",
                 {{"PIL.Image.blend"}},
                 {{"im1"}, {"im2"}, {"alpha"}},
                 "Fades from one image to another, truncating to whole numbers.",
                 {Motion::Pointwise},
                 [](Call& call) {
                     return pilBlend(pilArgument(call["im1"]), pilArgument(call["im2"]), call["alpha"].toNumber());
                 }});
}

} // namespace rangelens
