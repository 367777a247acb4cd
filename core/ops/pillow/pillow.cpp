#include "core/ops/pillow/pillow.h"

#include "core/io/input_file.h"

namespace rangelens {
namespace {

Object openImage(Call& call) {
    const InputFile& file = call.context().file();
    if (file.value().kind != Kind::Pil)
        throw PythonError("UnidentifiedImageError", "Pillow cannot open {}, which is a {} file", file.name(),
                          file.format());
    return file.value().copied();
}

} // namespace

Mode modeArgument(const Object& mode) {
    if (const std::optional<Mode> known = modeNamed(mode.toString()))
        return *known;
    for (const char* other : {"La", "RGBa", "I;16L", "I;16N"})
        if (mode.toString() == other)
            throw Unsupported("Pillow's mode {} is not supported", other);
    throw PythonError("ValueError", "Pillow has no mode {}", mode.repr());
}

void addPillow(Library& library) {
    library.add({
        .title = "Image.open",
        .spellings = {{"PIL.Image.open"}},
        .parameters = {{"fp"}, {"mode", "r"}, {"formats", None{}}},
        .summary = "Opens the file as a PIL image, keeping its mode, its palette indices and 16-bit grey.",
        .motion = Motion::Loads,
        .run = openImage,
    });
    addFromArray(library);
}

} // namespace rangelens
