#pragma once

#include <string>

namespace rangelens {

/// The two places where a picture can say which way up it is.
struct OrientationMetadata {
    std::string exif;
    std::string xmp;

    /// 1 to 8, as Pillow's `getexif()` finds it. Damaged metadata gives 1.
    int orientation() const;
};

} // namespace rangelens
