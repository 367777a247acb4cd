#include "core/ops/pillow/pillow.h"

#include "core/ops/pillow/pixels.h"

namespace rangelens {
namespace {

/// The members count from 0. Pillow also offers each one directly, as `Image.NEAREST`.
void addPillowEnum(Library& library, const std::string& name, std::initializer_list<const char*> members) {
    int number = 0;
    for (const char* member : members) {
        library.define(fmt::format("PIL.Image.{}.{}", name, member), number);
        library.define(fmt::format("PIL.Image.{}", member), number);
        ++number;
    }
}

void addPillowFact(Library& library, const std::string& name, Form form, std::string summary,
                   Object (*read)(const Value&)) {
    library.add({
        .title = name,
        .spellings = {{"PIL.Image.Image." + name, form}},
        .parameters = {{"self"}},
        .summary = std::move(summary),
        .run = [read](Call& call) { return read(call.image(Kind::Pil)); },
    });
}

void addPillowFacts(Library& library) {
    addPillowFact(library, "size", Form::Property, "The width, then the height: the opposite of an array's shape.",
                  [](const Value& image) { return Object::tupleOf({pilWidth(image), pilHeight(image)}); });
    addPillowFact(library, "width", Form::Property, "The number of columns.",
                  [](const Value& image) { return Object(pilWidth(image)); });
    addPillowFact(library, "height", Form::Property, "The number of rows.",
                  [](const Value& image) { return Object(pilHeight(image)); });
    addPillowFact(library, "mode", Form::Property,
                  "What the bands hold, such as RGB, L for grey or P for palette indices.",
                  [](const Value& image) { return Object(std::string(nameOf(image.mode))); });
    addPillowFact(library, "getbands", Form::Method, "The names of the bands.", [](const Value& image) {
        const std::vector<std::string> names = bandsOf(image.mode);
        return Object::tuple({names.begin(), names.end()});
    });
    library.add({"load",
                 {{"PIL.Image.Image.load", Form::Method}},
                 {{"self"}},
                 "Reads the pixels now, and changes nothing.",
                 {},
                 [](Call& call) {
                     return call.context().opaqueViewOf(
                         call, "Pillow's access to single pixels is not supported; use np.array");
                 }});
    addPillowFact(library, "verify", Form::Method, "Checks the file, after which its pixels can no longer be read.",
                  [](const Value&) { return Object(); });
    addPillowFact(library, "close", Form::Method, "Closes the image's file.", [](const Value&) { return Object(); });
}

} // namespace

const Value& pilArgument(const Object& image) {
    if (image.value() == nullptr || image.value()->kind != Kind::Pil)
        throw PythonError("AttributeError", "Pillow needs a PIL image here, not {}", image.typeName());
    return *image.value();
}

std::vector<Spelling> pilMethod(const std::string& name) {
    return {{"PIL.Image.Image." + name, Form::Method}};
}

std::function<Object(Call&)> changingTheImage(Value (*change)(Call&)) {
    return [change](Call& call) -> Object {
        // Only a call that gives an image becomes a stage, so a second call gives the changed one.
        if (!call.drawn.isNone())
            return call.drawn;
        Value changed = change(call);
        changed.block = std::make_shared<const MemoryBlock>();
        Call giving = call;
        giving.drawn = std::move(changed);
        giving.replacesInput = true;
        Object recorded = call.context().perform(giving);
        if (!recorded.is<ArrayRef>())
            return recorded;
        **call.first().get<ArrayRef>() = **recorded.get<ArrayRef>();
        return None{};
    };
}

Mode modeArgument(const Object& mode) {
    if (const std::optional<Mode> known = modeNamed(mode.toString()))
        return *known;
    for (const char* other : {"La", "RGBa", "I;16L", "I;16N"})
        if (mode.toString() == other)
            throw Unsupported("Pillow's mode {} is not supported", other);
    throw PythonError("ValueError", "Pillow has no mode {}", mode.repr());
}

void addPillow(Library& library) {
    library.declare("PIL.Image.Image");
    addPillowEnum(library, "Resampling", {"NEAREST", "LANCZOS", "BILINEAR", "BICUBIC", "BOX", "HAMMING"});
    addPillowEnum(
        library, "Transpose",
        {"FLIP_LEFT_RIGHT", "FLIP_TOP_BOTTOM", "ROTATE_90", "ROTATE_180", "ROTATE_270", "TRANSPOSE", "TRANSVERSE"});
    addPillowEnum(library, "Transform", {"AFFINE", "EXTENT", "PERSPECTIVE", "QUAD", "MESH"});
    addPillowEnum(library, "Dither", {"NONE", "ORDERED", "RASTERIZE", "FLOYDSTEINBERG"});
    addPillowEnum(library, "Palette", {"WEB", "ADAPTIVE"});
    addPillowFacts(library);
    addPillowGeometry(library);
    addPillowValues(library);
    addFromArray(library);
}

} // namespace rangelens
