#include "core/io/upright.h"

namespace rangelens {

Value turnedUpright(Value image, int orientation) {
    if (orientation >= 5) {
        image = image.permuted(image.ndim() == 2 ? std::vector{1, 0} : std::vector{1, 0, 2});
        Meaning& meaning = image.meaning;
        if (meaning.axes.starts_with("WH")) {
            meaning.axes.replace(0, 2, "HW");
            if (meaning.toSource)
                meaning.toSource = meaning.toSource->after({0, 1, 0, 1, 0, 0});
        }
    }
    const int turn = (orientation - 1) % 4;
    if (turn == 1 || turn == 2)
        image = image.flipped(1);
    return turn >= 2 ? image.flipped(0) : image;
}

} // namespace rangelens
