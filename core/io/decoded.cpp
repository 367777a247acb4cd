#include "core/io/decoded.h"

#include "core/io/upright.h"

namespace rangelens {

Value Decoded::toValue() const {
    Value value = Value::ndarray(pixels);
    value.assumeAxes("HWC");
    if (pixels.dim(2) == 2)
        value.meaning.channels = {{"L"}, {"A"}};
    value.info = std::make_shared<const ImageInfo>(info);
    return value;
}

Value Decoded::toUprightValue() const {
    Decoded upright = *this;
    if (exifOrientation != 1)
        upright.info.orientation = 1;
    return turnedUpright(upright.toValue(), exifOrientation);
}

} // namespace rangelens
