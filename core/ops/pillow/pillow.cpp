#include "core/ops/pillow/pillow.h"

namespace rangelens {

Mode modeArgument(const Object& mode) {
    if (const std::optional<Mode> known = modeNamed(mode.toString()))
        return *known;
    for (const char* other : {"La", "RGBa", "I;16L", "I;16N"})
        if (mode.toString() == other)
            throw Unsupported("Pillow's mode {} is not supported", other);
    throw PythonError("ValueError", "Pillow has no mode {}", mode.repr());
}

void addPillow(Library& library) {
    addFromArray(library);
}

} // namespace rangelens
