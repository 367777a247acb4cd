#include "core/ops/python/python.h"

namespace rangelens {

void addPython(Library& library) {
    addOperators(library);
}

} // namespace rangelens
