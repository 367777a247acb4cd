#include "core/ops/cv2/binding.h"

namespace rangelens {

void addCv2(Library& library) {
    const std::size_t first = library.operations.size();
    for (const auto add : {addCvImread, addCvResize, addCvColour, addCvMoves, addCvValues})
        add(library);
    for (Operation& operation : std::span(library.operations).subspan(first))
        operation.effect.assumes.arrayAxes = "HWC";
}

} // namespace rangelens
