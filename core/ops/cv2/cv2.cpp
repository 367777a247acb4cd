#include "core/ops/cv2/binding.h"

namespace rangelens {

void addCv2(Library& library) {
    for (const auto add : {addCvImread, addCvResize, addCvColour, addCvMoves, addCvValues})
        add(library);
}

} // namespace rangelens
