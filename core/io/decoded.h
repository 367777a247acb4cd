#pragma once

#include "core/array/value.h"

namespace rangelens {

/// A picture as a codec library hands it to cv2 or torchvision, rather than in one of Pillow's modes.
struct Decoded {
    /// HxWxC, with red first.
    Array pixels;
    ImageInfo info;
    /// From the EXIF block alone, where Pillow also looks into XMP.
    int exifOrientation = 1;

    /// An HxWxC ndarray.
    Value toValue() const;
    Value toUprightValue() const;
};

} // namespace rangelens
