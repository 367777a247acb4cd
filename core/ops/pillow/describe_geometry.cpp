#include "core/io/input_file.h"
#include "core/ops/pillow/geometry.h"
#include "core/ops/pillow/pillow.h"
#include "core/ops/pillow/pixels.h"

#include <cmath>

namespace rangelens {
namespace {

std::vector<Object> itemsOfLength(const Object& sequence, std::size_t length, std::string_view form) {
    std::vector<Object> items = sequence.toItems();
    if (items.size() != length)
        throw PythonError("TypeError", "Pillow needs {} here, not {}", form, sequence.repr());
    return items;
}

std::pair<Index, Index> pilSizeArgument(const Object& size) {
    const std::vector<Object> items = itemsOfLength(size, 2, "(width, height)");
    return {items[0].toInteger(), items[1].toInteger()};
}

std::optional<Point> pilPointArgument(const Object& point) {
    if (point.isNone())
        return std::nullopt;
    const std::vector<Object> items = itemsOfLength(point, 2, "(x, y)");
    return Point{items[0].toNumber(), items[1].toNumber()};
}

std::optional<PilBox> pilBoxArgument(const Object& box) {
    if (box.isNone())
        return std::nullopt;
    const std::vector<Object> items = itemsOfLength(box, 4, "(left, top, right, bottom)");
    return PilBox{items[0].toNumber(), items[1].toNumber(), items[2].toNumber(), items[3].toNumber()};
}

PilFilter pilFilterArgument(Call& call) {
    const Object& filter = call["resample"];
    if (!filter.isNumber() || filter.toNumber() < 0 || filter.toNumber() > static_cast<int>(PilFilter::Hamming))
        throw PythonError("ValueError", "{} is not one of Pillow's filters, such as Image.BILINEAR", filter.repr());
    const auto chosen = static_cast<PilFilter>(filter.toInteger());
    call.effect.copiesNearest = chosen == PilFilter::Nearest;
    return chosen;
}

Value resizeAsAsked(Call& call, Index width, Index height, std::optional<PilBox> box) {
    const Object& gap = call["reducing_gap"];
    return pilResize(call.image(Kind::Pil), width, height,
                     call["resample"].isNone() ? PilFilter::Bicubic : pilFilterArgument(call), box,
                     gap.isNone() ? std::nullopt : std::optional(gap.toNumber()));
}

Object resizeMethod(Call& call) {
    const auto [width, height] = pilSizeArgument(call["size"]);
    return resizeAsAsked(call, width, height, pilBoxArgument(call["box"]));
}

/// Pillow decodes a JPEG that it has not read yet at a half or less of its size, if that is still enough.
void refuseDraft(const Call& call, Point wanted) {
    const Value& image = call.image();
    if (call["reducing_gap"].isNone() || image.meaning.source != Source::File)
        return;
    const auto halves = [&](Index length, double side) {
        return static_cast<double>(length) >= 2 * std::trunc(side * call["reducing_gap"].toNumber());
    };
    const InputFile& file = call.context().file();
    if (halves(pilWidth(image), wanted.x) && halves(pilHeight(image), wanted.y) && file.format() == "JPEG" &&
        file.value().array.stored().buffer == image.array.stored().buffer && file.value().info == image.info)
        throw Unsupported("thumbnail decodes a freshly opened JPEG at a smaller size, which RangeLens does not "
                          "reproduce; call convert(\"RGB\") first, or pass reducing_gap=None");
}

Value thumbnailMethod(Call& call) {
    const Value& image = call.image(Kind::Pil);
    const std::vector<Object> sides = itemsOfLength(call["size"], 2, "(width, height)");
    const Point wanted = {sides[0].toNumber(), sides[1].toNumber()};
    Point size = {std::floor(wanted.x), std::floor(wanted.y)};
    const Point full = {static_cast<double>(pilWidth(image)), static_cast<double>(pilHeight(image))};
    call.effect.copiesNearest = call["resample"].equals(static_cast<int>(PilFilter::Nearest));
    if (size.x >= full.x && size.y >= full.y)
        return image.copied();
    if (!(size.x >= 1 && size.y >= 1) || image.array.size() == 0)
        throw Unsupported("a thumbnail needs a size of at least one pixel each way");
    refuseDraft(call, wanted);
    const double aspect = full.x / full.y;
    const auto closest = [](double exact, auto error) {
        return std::max(error(std::ceil(exact)) < error(std::floor(exact)) ? std::ceil(exact) : std::floor(exact), 1.0);
    };
    if (size.x / size.y >= aspect)
        size.x = closest(size.y * aspect, [&](double x) { return std::abs(aspect - x / size.y); });
    else
        size.y = closest(size.x / aspect, [&](double y) { return y == 0 ? 0 : std::abs(aspect - size.x / y); });
    return resizeAsAsked(call, truncated<Index>(size.x), truncated<Index>(size.y), std::nullopt);
}

Object reduceMethod(Call& call) {
    call.requireDefaults({"box"});
    const Object& factor = call["factor"];
    const auto [across, down] = pilSizeArgument(factor.items() != nullptr ? factor : Object::tuple({factor, factor}));
    return pilReduce(call.image(Kind::Pil), across, down);
}

Object cropMethod(Call& call) {
    const std::optional<PilBox> box = pilBoxArgument(call["box"]);
    return box ? pilCrop(call.image(Kind::Pil), *box) : pilCopy(call.image(Kind::Pil));
}

Object transposeMethod(Call& call) {
    const Index method = call["method"].toInteger();
    if (method < 0 || method > static_cast<Index>(PilTranspose::Transverse))
        throw PythonError("ValueError", "{} is not one of Pillow's flips and turns, such as Image.ROTATE_90", method);
    return pilTranspose(call.image(Kind::Pil), static_cast<PilTranspose>(method));
}

Object rotateMethod(Call& call) {
    const Value& image = call.image(Kind::Pil);
    return pilRotate(image, {call["angle"].toNumber(), pilFilterArgument(call), call["expand"].toBool(),
                             pilPointArgument(call["center"]), pilPointArgument(call["translate"]),
                             pilColour(call["fillcolor"], image.mode)});
}

Object transformMethod(Call& call) {
    if (!call["method"].equals(0) || call["data"].isNone() || call["data"].toItems().size() < 6)
        throw Unsupported("transform is supported only with Image.AFFINE and its six numbers");
    const Value& image = call.image(Kind::Pil);
    const auto [width, height] = pilSizeArgument(call["size"]);
    const std::vector<Object> data = call["data"].toItems();
    const auto at = [&](int position) { return data[position].toNumber(); };
    return pilAffine(image, width, height, {at(0), at(1), at(2), at(3), at(4), at(5)}, pilFilterArgument(call),
                     pilColour(call["fillcolor"], image.mode));
}

Object exifTranspose(Call& call) {
    call.requireDefaults({"in_place"});
    const Value& image = pilArgument(call.first());
    using enum PilTranspose;
    constexpr std::array fromSecond = {FlipLeftRight, Rotate180,  FlipTopBottom, Transpose,
                                       Rotate270,     Transverse, Rotate90};
    ImageInfo info = *image.info;
    const int orientation = std::exchange(info.orientation, 1);
    return withInfo(orientation == 1 ? image.copied() : pilTranspose(image, fromSecond.at(orientation - 2)),
                    std::move(info));
}

Object expandFunction(Call& call) {
    const Value& image = pilArgument(call.first());
    const auto* sequence = call["border"].get<SequenceRef>();
    const bool isTuple = sequence != nullptr && (*sequence)->isTuple;
    const std::vector<Object> sides = isTuple ? (*sequence)->items : std::vector{call["border"]};
    if (isTuple && sides.size() != 2 && sides.size() != 4)
        throw PythonError("ValueError", "the border is one number, or a tuple of two or four");
    const auto side = [&](std::size_t position) { return sides[position % sides.size()].toInteger(); };
    return pilExpand(image, {side(0), side(1), side(2), side(3)}, pilColour(call["fill"], image.mode));
}

Object newImage(Call& call) {
    if (call["size"].items() == nullptr || call["size"].items()->size() != 2)
        throw PythonError("ValueError", "the size must be (width, height)");
    const Mode mode = modeArgument(call["mode"]);
    const auto [width, height] = pilSizeArgument(call["size"]);
    return pilNew(mode, width, height, pilColour(call["color"], mode));
}

/// What `paste` lays down: its image, or its colour over the box.
Value pastedImage(const Call& call, const Shape& box, const Value* mask) {
    const Value* source = call["im"].value();
    const bool isImage = source != nullptr && source->kind == Kind::Pil;
    if (isImage && box.size() == 4 && (box[2] - box[0] != pilWidth(*source) || box[3] - box[1] != pilHeight(*source)))
        throw PythonError("ValueError", "the box must have the size of the image that is pasted");
    if (isImage)
        return *source;
    if (mask != nullptr || isPaletteMode(call.image().mode))
        throw Unsupported("pasting a colour is not supported with a mask or a palette; paste an Image.new instead");
    if (box.size() == 2)
        throw PythonError("ValueError", "pasting a colour needs a box of (left, top, right, bottom)");
    const Mode mode = call.image().mode;
    return pilNew(mode, std::max<Index>(box[2] - box[0], 0), std::max<Index>(box[3] - box[1], 0),
                  pilColour(call["im"], mode));
}

Value pasteMethod(Call& call) {
    const bool boxIsMask = call["box"].value() != nullptr && call["box"].value()->kind == Kind::Pil;
    const Object& maskGiven = call[boxIsMask ? "box" : "mask"];
    const Value* mask = maskGiven.isNone() ? nullptr : &pilArgument(maskGiven);
    Shape box;
    const Object given = boxIsMask || call["box"].isNone() ? Object::tupleOf({0, 0}) : call["box"];
    for (const Object& number : given.toItems())
        box.push_back(std::clamp<Index>(number.toInteger(), -(Index{1} << 31), Index{1} << 31));
    if (box.size() != 2 && box.size() != 4)
        throw PythonError("TypeError", "the box is (left, top) or (left, top, right, bottom)");
    return pilPaste(call.image(Kind::Pil), pastedImage(call, box, mask), box[0], box[1], mask);
}

void addPillowResampling(Library& library) {
    library.add({"resize",
                 pilMethod("resize"),
                 {{"self"}, {"size"}, {"resample", None{}}, {"box", None{}}, idleParameter("reducing_gap", None{})},
                 "Scales the image to (width, height), blending pixels bicubically unless told otherwise.",
                 {.motion = Motion::Resamples, .move = Move::Resize, .assumes = {.widthComesFirst = true}},
                 resizeMethod});
    library.add({"thumbnail",
                 pilMethod("thumbnail"),
                 {{"self"}, {"size"}, {"resample", 3}, idleParameter("reducing_gap", 2.0)},
                 "Shrinks the image itself to fit the size, keeping its proportions, and returns None.",
                 {Motion::Resamples},
                 changingTheImage(thumbnailMethod)});
    library.add({"reduce",
                 pilMethod("reduce"),
                 {{"self"}, {"factor"}, {"box", None{}}},
                 "Shrinks the image by a whole factor, averaging each block of pixels.",
                 {Motion::Resamples},
                 reduceMethod});
    library.add({"rotate",
                 pilMethod("rotate"),
                 {{"self"},
                  {"angle"},
                  {"resample", 0},
                  {"expand", false},
                  {"center", None{}},
                  {"translate", None{}},
                  {"fillcolor", None{}}},
                 "Turns the image anticlockwise by an angle in degrees, and fills the corners.",
                 {.motion = Motion::Resamples, .move = Move::Rotate},
                 rotateMethod});
    library.add({"transform",
                 pilMethod("transform"),
                 {{"self"},
                  {"size"},
                  {"method"},
                  {"data", None{}},
                  {"resample", 0},
                  idleParameter("fill", 1),
                  {"fillcolor", None{}}},
                 "Reads each new pixel from where an affine map points in the image.",
                 {Motion::Resamples},
                 transformMethod});
}

} // namespace

void addPillowGeometry(Library& library) {
    addPillowResampling(library);
    library.add({"crop",
                 pilMethod("crop"),
                 {{"self"}, {"box", None{}}},
                 "Cuts out (left, top, right, bottom); what lies beyond the edges becomes 0.",
                 {Motion::Rearranges},
                 cropMethod});
    library.add({"transpose",
                 pilMethod("transpose"),
                 {{"self"}, {"method"}},
                 "Flips the image, or turns it by right angles.",
                 {.motion = Motion::Rearranges, .move = Move::Turn},
                 transposeMethod});
    library.add({"paste",
                 pilMethod("paste"),
                 {{"self"}, {"im"}, {"box", None{}}, {"mask", None{}}},
                 "Lays another image or a colour over the image itself, and returns None.",
                 {Motion::Rearranges},
                 changingTheImage(pasteMethod)});
    library.add({"Image.new",
                 {{"PIL.Image.new"}},
                 {{"mode"}, {"size"}, {"color", 0}},
                 "Makes an image of one colour.",
                 {Motion::None},
                 newImage});
    library.add({"exif_transpose",
                 {{"PIL.ImageOps.exif_transpose"}},
                 {{"image"}, {"in_place", false}},
                 "Turns a photo upright, as its EXIF orientation says.",
                 {.motion = Motion::Rearranges, .move = Move::Turn},
                 exifTranspose});
    library.add({"ImageOps.expand",
                 {{"PIL.ImageOps.expand"}},
                 {{"image"}, {"border", 0}, idleParameter("fill", 0)},
                 "Adds a border of one colour.",
                 {Motion::Rearranges},
                 expandFunction});
    library.add({"mirror",
                 {{"PIL.ImageOps.mirror"}},
                 {{"image"}},
                 "Swaps left and right.",
                 {Motion::Rearranges},
                 [](Call& call) { return pilTranspose(pilArgument(call.first()), PilTranspose::FlipLeftRight); }});
    library.add({"ImageOps.flip",
                 {{"PIL.ImageOps.flip"}},
                 {{"image"}},
                 "Swaps top and bottom.",
                 {Motion::Rearranges},
                 [](Call& call) { return pilTranspose(pilArgument(call.first()), PilTranspose::FlipTopBottom); }});
}

} // namespace rangelens
